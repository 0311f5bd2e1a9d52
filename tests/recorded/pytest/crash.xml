<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="0.279" timestamp="2027-01-02T18:21:05.753037+00:00"><testcase classname="tests.test_archon" name="test_domain_is_pure" time="0.003"><failure message="KeyError: 'WTF? duplicate module shop.domain.discount'">tests/test_archon.py:9: in test_domain_is_pure
    .check("shop")
     ^^^^^^^^^^^^^
/tmp/venv/lib/python3.11/site-packages/pytest_archon/rule.py:207: in check
    all_imports = collect_imports(
/tmp/venv/lib/python3.11/site-packages/pytest_archon/collect.py:39: in collect_imports
    raise KeyError(f"WTF? duplicate module {name}")
E   KeyError: 'WTF? duplicate module shop.domain.discount'</failure></testcase></testsuite></testsuites>