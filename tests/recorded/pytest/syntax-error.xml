<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="0.392" timestamp="2027-01-02T18:18:05.628340+00:00"><testcase classname="tests.test_archon" name="test_domain_is_pure" time="0.003"><failure message="  File &quot;&lt;unknown&gt;&quot;, line 1&#10;    def (&#10;        ^&#10;SyntaxError: invalid syntax">tests/test_archon.py:9: in test_domain_is_pure
    .check("shop")
     ^^^^^^^^^^^^^
/tmp/venv/lib/python3.11/site-packages/pytest_archon/rule.py:207: in check
    all_imports = collect_imports(
/tmp/venv/lib/python3.11/site-packages/pytest_archon/collect.py:36: in collect_imports
    for name, imports in collect_imports_from_path(package_dir(package), package, walker):
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/tmp/venv/lib/python3.11/site-packages/pytest_archon/collect.py:94: in collect_imports_from_path
    return frozenset(_collect(py_file) for py_file in Path(path).glob("**/*.py"))
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/tmp/venv/lib/python3.11/site-packages/pytest_archon/collect.py:94: in &lt;genexpr&gt;
    return frozenset(_collect(py_file) for py_file in Path(path).glob("**/*.py"))
                     ^^^^^^^^^^^^^^^^^
/tmp/venv/lib/python3.11/site-packages/pytest_archon/collect.py:90: in _collect
    tree = ast.parse(py_file.read_bytes())
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/usr/lib/python3.11/ast.py:50: in parse
    return compile(source, filename, mode, flags,
E     File "&lt;unknown&gt;", line 1
E       def (
E           ^
E   SyntaxError: invalid syntax</failure></testcase></testsuite></testsuites>