<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.391" timestamp="2027-01-02T18:18:07.844755+00:00"><testcase classname="" name="tests.test_archon" time="0.000"><error message="collection failure">ImportError while importing test module '/tmp/copy/python-shop/tests/test_archon.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
tests/test_archon.py:15: in &lt;module&gt;
    import nosuch
E   ModuleNotFoundError: No module named 'nosuch'</error></testcase></testsuite></testsuites>