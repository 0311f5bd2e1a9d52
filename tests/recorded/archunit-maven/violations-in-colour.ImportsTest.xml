<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.ImportsTest" time="0.026" tests="1" errors="0" skipped="0" failures="1" flakes="0">
  <testcase name="naïve_scan_finds_no_infrastructure_import" classname="shop.ImportsTest" time="0.021">
    <failure message="The domain imports infrastructure:&#10;src/main/java/shop/domain/Voucher.java: import shop.infrastructure.Pool;&#10;src/main/java/shop/domain/Capacity.java: import shop.infrastructure.Pool; ==&gt; expected: &lt;true&gt; but was: &lt;false&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: 
The domain imports infrastructure:
src/main/java/shop/domain/Voucher.java: import shop.infrastructure.Pool;
src/main/java/shop/domain/Capacity.java: import shop.infrastructure.Pool; ==> expected: <true> but was: <false>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at org.junit.jupiter.api.AssertionFailureBuilder.buildAndThrow(AssertionFailureBuilder.java:132)
	at org.junit.jupiter.api.AssertTrue.failNotTrue(AssertTrue.java:63)
	at org.junit.jupiter.api.AssertTrue.assertTrue(AssertTrue.java:36)
	at org.junit.jupiter.api.Assertions.assertTrue(Assertions.java:214)
	at shop.ImportsTest.naïve_scan_finds_no_infrastructure_import(ImportsTest.java:27)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
</testsuite>