<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.ArchitectureTest" tests="3" skipped="0" failures="2" errors="0" timestamp="2027-01-02T17:51:55.903Z" time="0.7">
  <properties/>
  <testcase name="domain_does_not_depend_on_infrastructure" classname="shop.ArchitectureTest" time="0.673">
    <failure message="java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'no classes that reside in a package 'shop.domain..' should depend on classes that reside in a package 'shop.infrastructure..'' was violated (1 times):&#10;Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)" type="java.lang.AssertionError">java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'no classes that reside in a package 'shop.domain..' should depend on classes that reside in a package 'shop.infrastructure..'' was violated (1 times):
Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <testcase name="packages_are_free_of_cycles" classname="shop.ArchitectureTest" time="0.025">
    <failure message="java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'slices matching 'shop.(*)..' should be free of cycles' was violated (1 times):&#10;Cycle detected: Slice domain -&gt; &#10;                Slice infrastructure -&gt; &#10;                Slice domain&#10;  1. Dependencies of Slice domain&#10;    - Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)&#10;  2. Dependencies of Slice infrastructure&#10;    - Class &lt;shop.infrastructure.InMemoryOrders&gt; implements interface &lt;shop.domain.Orders&gt; in (InMemoryOrders.java:0)&#10;    - Field &lt;shop.infrastructure.InMemoryOrders.byId&gt; has generic type &lt;java.util.Map&lt;java.lang.String, shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.find(java.lang.String)&gt; has generic return type &lt;java.util.Optional&lt;shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; has parameter of type &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; calls method &lt;shop.domain.Order.id()&gt; in (InMemoryOrders.java:14)" type="java.lang.AssertionError">java.lang.AssertionError: Architecture Violation [Priority: MEDIUM] - Rule 'slices matching 'shop.(*)..' should be free of cycles' was violated (1 times):
Cycle detected: Slice domain -&gt; 
                Slice infrastructure -&gt; 
                Slice domain
  1. Dependencies of Slice domain
    - Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)
  2. Dependencies of Slice infrastructure
    - Class &lt;shop.infrastructure.InMemoryOrders&gt; implements interface &lt;shop.domain.Orders&gt; in (InMemoryOrders.java:0)
    - Field &lt;shop.infrastructure.InMemoryOrders.byId&gt; has generic type &lt;java.util.Map&lt;java.lang.String, shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)
    - Method &lt;shop.infrastructure.InMemoryOrders.find(java.lang.String)&gt; has generic return type &lt;java.util.Optional&lt;shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)
    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; has parameter of type &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)
    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; calls method &lt;shop.domain.Order.id()&gt; in (InMemoryOrders.java:14)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.library.dependencies.SliceRule.check(SliceRule.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
</failure>
  </testcase>
  <testcase name="production_does_not_use_tests" classname="shop.ArchitectureTest" time="0.001"/>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
