<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="shop.ArchitectureTest" time="1.233" tests="3" errors="0" skipped="0" failures="3" flakes="0">
  <testcase name="domain_does_not_depend_on_infrastructure" classname="ArchitectureTest" time="1.121">
    <failure message="Architecture Violation [Priority: MEDIUM] - Rule &apos;no classes that reside in a package &apos;shop.domain..&apos; should depend on classes that reside in a package &apos;shop.infrastructure..&apos;&apos; was violated (1 times):&#10;Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: 
Architecture Violation [Priority: MEDIUM] - Rule 'no classes that reside in a package 'shop.domain..' should depend on classes that reside in a package 'shop.infrastructure..'' was violated (1 times):
Method <shop.domain.Capacity.free()> calls method <shop.infrastructure.Pool.available()> in (Capacity.java:7)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
    <system-err><![CDATA[SLF4J(W): No SLF4J providers were found.
SLF4J(W): Defaulting to no-operation (NOP) logger implementation
SLF4J(W): See https://www.slf4j.org/codes.html#noProviders for further details.
]]></system-err>
  </testcase>
  <testcase name="packages_are_free_of_cycles" classname="ArchitectureTest" time="0.086">
    <failure message="Architecture Violation [Priority: MEDIUM] - Rule &apos;slices matching &apos;shop.(*)..&apos; should be free of cycles&apos; was violated (2 times):&#10;Cycle detected: Slice application -&gt; &#10;                Slice domain -&gt; &#10;                Slice application&#10;  1. Dependencies of Slice application&#10;    - Constructor &lt;shop.application.Checkout.&lt;init&gt;(shop.domain.Orders)&gt; has parameter of type &lt;shop.domain.Orders&gt; in (Checkout.java:0)&#10;    - Field &lt;shop.application.Checkout.orders&gt; has type &lt;shop.domain.Orders&gt; in (Checkout.java:0)&#10;    - Method &lt;shop.application.Checkout.place(shop.domain.Order)&gt; has parameter of type &lt;shop.domain.Order&gt; in (Checkout.java:0)&#10;    - Method &lt;shop.application.Checkout.place(shop.domain.Order)&gt; calls method &lt;shop.domain.Orders.save(shop.domain.Order)&gt; in (Checkout.java:14)&#10;    - Method &lt;shop.application.Checkout.place(shop.domain.Order)&gt; calls method &lt;shop.domain.Order.total()&gt; in (Checkout.java:15)&#10;  2. Dependencies of Slice domain&#10;    - Method &lt;shop.domain.Reorder.again(shop.application.Checkout, shop.domain.Order)&gt; has parameter of type &lt;shop.application.Checkout&gt; in (Reorder.java:0)&#10;    - Method &lt;shop.domain.Reorder.again(shop.application.Checkout, shop.domain.Order)&gt; calls method &lt;shop.application.Checkout.place(shop.domain.Order)&gt; in (Reorder.java:7)&#10;Cycle detected: Slice domain -&gt; &#10;                Slice infrastructure -&gt; &#10;                Slice domain&#10;  1. Dependencies of Slice domain&#10;    - Method &lt;shop.domain.Capacity.free()&gt; calls method &lt;shop.infrastructure.Pool.available()&gt; in (Capacity.java:7)&#10;  2. Dependencies of Slice infrastructure&#10;    - Class &lt;shop.infrastructure.InMemoryOrders&gt; implements interface &lt;shop.domain.Orders&gt; in (InMemoryOrders.java:0)&#10;    - Field &lt;shop.infrastructure.InMemoryOrders.byId&gt; has generic type &lt;java.util.Map&lt;java.lang.String, shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.find(java.lang.String)&gt; has generic return type &lt;java.util.Optional&lt;shop.domain.Order&gt;&gt; with type argument depending on &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; has parameter of type &lt;shop.domain.Order&gt; in (InMemoryOrders.java:0)&#10;    - Method &lt;shop.infrastructure.InMemoryOrders.save(shop.domain.Order)&gt; calls method &lt;shop.domain.Order.id()&gt; in (InMemoryOrders.java:14)" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: 
Architecture Violation [Priority: MEDIUM] - Rule 'slices matching 'shop.(*)..' should be free of cycles' was violated (2 times):
Cycle detected: Slice application -> 
                Slice domain -> 
                Slice application
  1. Dependencies of Slice application
    - Constructor <shop.application.Checkout.<init>(shop.domain.Orders)> has parameter of type <shop.domain.Orders> in (Checkout.java:0)
    - Field <shop.application.Checkout.orders> has type <shop.domain.Orders> in (Checkout.java:0)
    - Method <shop.application.Checkout.place(shop.domain.Order)> has parameter of type <shop.domain.Order> in (Checkout.java:0)
    - Method <shop.application.Checkout.place(shop.domain.Order)> calls method <shop.domain.Orders.save(shop.domain.Order)> in (Checkout.java:14)
    - Method <shop.application.Checkout.place(shop.domain.Order)> calls method <shop.domain.Order.total()> in (Checkout.java:15)
  2. Dependencies of Slice domain
    - Method <shop.domain.Reorder.again(shop.application.Checkout, shop.domain.Order)> has parameter of type <shop.application.Checkout> in (Reorder.java:0)
    - Method <shop.domain.Reorder.again(shop.application.Checkout, shop.domain.Order)> calls method <shop.application.Checkout.place(shop.domain.Order)> in (Reorder.java:7)
Cycle detected: Slice domain -> 
                Slice infrastructure -> 
                Slice domain
  1. Dependencies of Slice domain
    - Method <shop.domain.Capacity.free()> calls method <shop.infrastructure.Pool.available()> in (Capacity.java:7)
  2. Dependencies of Slice infrastructure
    - Class <shop.infrastructure.InMemoryOrders> implements interface <shop.domain.Orders> in (InMemoryOrders.java:0)
    - Field <shop.infrastructure.InMemoryOrders.byId> has generic type <java.util.Map<java.lang.String, shop.domain.Order>> with type argument depending on <shop.domain.Order> in (InMemoryOrders.java:0)
    - Method <shop.infrastructure.InMemoryOrders.find(java.lang.String)> has generic return type <java.util.Optional<shop.domain.Order>> with type argument depending on <shop.domain.Order> in (InMemoryOrders.java:0)
    - Method <shop.infrastructure.InMemoryOrders.save(shop.domain.Order)> has parameter of type <shop.domain.Order> in (InMemoryOrders.java:0)
    - Method <shop.infrastructure.InMemoryOrders.save(shop.domain.Order)> calls method <shop.domain.Order.id()> in (InMemoryOrders.java:14)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.library.dependencies.SliceRule.check(SliceRule.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
  <testcase name="production_does_not_use_tests" classname="ArchitectureTest" time="0.003">
    <failure message="Architecture Violation [Priority: MEDIUM] - Rule &apos;no classes should depend on classes that reside in any package [&apos;shop.testing..&apos;, &apos;org.junit..&apos;]&apos; was violated (2 times):&#10;Method &lt;shop.application.Receipt.time()&gt; calls constructor &lt;shop.testing.FixedClock.&lt;init&gt;()&gt; in (Receipt.java:7)&#10;Method &lt;shop.application.Receipt.time()&gt; calls method &lt;shop.testing.FixedClock.now()&gt; in (Receipt.java:7)" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: 
Architecture Violation [Priority: MEDIUM] - Rule 'no classes should depend on classes that reside in any package ['shop.testing..', 'org.junit..']' was violated (2 times):
Method <shop.application.Receipt.time()> calls constructor <shop.testing.FixedClock.<init>()> in (Receipt.java:7)
Method <shop.application.Receipt.time()> calls method <shop.testing.FixedClock.now()> in (Receipt.java:7)
	at com.tngtech.archunit.lang.ArchRule$Assertions.assertNoViolation(ArchRule.java:94)
	at com.tngtech.archunit.lang.ArchRule$Assertions.check(ArchRule.java:86)
	at com.tngtech.archunit.lang.ArchRule$Factory$SimpleArchRule.check(ArchRule.java:165)
	at com.tngtech.archunit.lang.syntax.ObjectsShouldInternal.check(ObjectsShouldInternal.java:81)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:168)
	at com.tngtech.archunit.junit.internal.ArchUnitTestDescriptor$ArchUnitRuleDescriptor.execute(ArchUnitTestDescriptor.java:151)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></failure>
  </testcase>
</testsuite>