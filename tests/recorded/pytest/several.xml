<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="5" time="0.394" timestamp="2027-01-02T18:18:04.623063+00:00"><testcase classname="tests.test_archon" name="test_domain_is_pure" time="0.008"><failure message="FAILED Rule 'domain is pure':&#10;- module 'shop.domain.audit' has FORBIDDEN import sqlite3 (matched by glob pattern /sqlite3*/)&#10;    from shop.domain.audit ↣ sqlite3&#10;- module 'shop.domain.discount' has FORBIDDEN import shop.infrastructure.pool (matched by glob pattern /shop.infrastructure*/)&#10;    from shop.domain.discount ↣ shop.infrastructure.pool&#10;- module 'shop.domain.tax' has FORBIDDEN import shop.infrastructure.pool (matched by glob pattern /shop.infrastructure*/)&#10;[+3 more lines; full report in element text]">FAILED Rule 'domain is pure':
- module 'shop.domain.audit' has FORBIDDEN import sqlite3 (matched by glob pattern /sqlite3*/)
    from shop.domain.audit ↣ sqlite3
- module 'shop.domain.discount' has FORBIDDEN import shop.infrastructure.pool (matched by glob pattern /shop.infrastructure*/)
    from shop.domain.discount ↣ shop.infrastructure.pool
- module 'shop.domain.tax' has FORBIDDEN import shop.infrastructure.pool (matched by glob pattern /shop.infrastructure*/)
    from shop.domain.tax ↣ shop.bridge ↣ shop.infrastructure.pool
- module 'shop.domain.vat' has FORBIDDEN import shop.infrastructure.pool (matched by glob pattern /shop.infrastructure*/)
    from shop.domain.vat ↣ shop.bridge ↣ shop.infrastructure.pool</failure></testcase><testcase classname="tests.test_archon" name="test_production_does_not_use_tests" time="0.001"><failure message="FAILED Rule 'no tests':&#10;- module 'shop.application.demo' has FORBIDDEN import tests.fakes (matched by glob pattern /tests*/)&#10;    from shop.application.demo ↣ tests.fakes">FAILED Rule 'no tests':
- module 'shop.application.demo' has FORBIDDEN import tests.fakes (matched by glob pattern /tests*/)
    from shop.application.demo ↣ tests.fakes</failure></testcase><testcase classname="tests.test_checkout.CheckoutTest" name="test_records_the_order_and_returns_its_total" time="0.001" /><testcase classname="tests.test_pytestarch" name="test_does_not_use_infrastructure[domain]" time="0.009"><failure message="AssertionError: &quot;shop.domain.discount&quot; imports &quot;shop.infrastructure.pool&quot;.">tests/test_pytestarch.py:24: in test_does_not_use_infrastructure
    rule.assert_applies(architecture)
/tmp/venv/lib/python3.11/site-packages/pytestarch/query_language/rule.py:227: in assert_applies
    matcher.match(evaluable)
/tmp/venv/lib/python3.11/site-packages/pytestarch/rule_assessment/rule_check/rule_matcher.py:59: in match
    raise AssertionError(self._create_rule_violation_message(rule_violations))
E   AssertionError: "shop.domain.discount" imports "shop.infrastructure.pool".</failure></testcase><testcase classname="tests.test_pytestarch" name="test_does_not_use_infrastructure[application]" time="0.001" /></testsuite></testsuites>