<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.ArchitectureTest" time="1.237" tests="3" errors="0" skipped="0" failures="0" flakes="0">
  <testcase name="domain_does_not_depend_on_infrastructure" classname="ArchitectureTest" time="1.185">
    <system-err><![CDATA[SLF4J(W): No SLF4J providers were found.
SLF4J(W): Defaulting to no-operation (NOP) logger implementation
SLF4J(W): See https://www.slf4j.org/codes.html#noProviders for further details.
]]></system-err>
  </testcase>
  <testcase name="packages_are_free_of_cycles" classname="ArchitectureTest" time="0.033"/>
  <testcase name="production_does_not_use_tests" classname="ArchitectureTest" time="0.002"/>
</testsuite>