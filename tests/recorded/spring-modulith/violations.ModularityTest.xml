<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="store.ModularityTest" time="1.775" tests="1" errors="1" skipped="0" failures="0" flakes="0">
  <testcase name="verifies_the_modules" classname="store.ModularityTest" time="1.734">
    <error message="- Cycle detected: Slice inventory -&gt; &#10;                Slice order -&gt; &#10;                Slice inventory&#10;  1. Dependencies of Slice inventory&#10;    - Field &lt;store.inventory.Back.i&gt; has type &lt;store.order.Orders&gt; in (Back.java:0)&#10;  2. Dependencies of Slice order&#10;    - Method &lt;store.order.Orders.accepts(store.inventory.Inventory)&gt; has parameter of type &lt;store.inventory.Inventory&gt; in (Orders.java:0)&#10;    - Method &lt;store.order.Peek.f()&gt; calls constructor &lt;store.inventory.internal.Shelf.&lt;init&gt;()&gt; in (Peek.java:2)&#10;    - Method &lt;store.order.Peek.f()&gt; calls method &lt;store.inventory.internal.Shelf.count()&gt; in (Peek.java:2)&#10;    - Method &lt;store.order.Orders.accepts(store.inventory.Inventory)&gt; calls method &lt;store.inventory.Inventory.stock()&gt; in (Orders.java:7)&#10;- Module &apos;order&apos; depends on non-exposed type store.inventory.internal.Shelf within module &apos;inventory&apos;!&#10;Method &lt;store.order.Peek.f()&gt; calls method &lt;store.inventory.internal.Shelf.count()&gt; in (Peek.java:2)&#10;- Module &apos;order&apos; depends on non-exposed type store.inventory.internal.Shelf within module &apos;inventory&apos;!&#10;Method &lt;store.order.Peek.f()&gt; calls constructor &lt;store.inventory.internal.Shelf.&lt;init&gt;()&gt; in (Peek.java:2)&#10;- Module &apos;pricing&apos; depends on module &apos;inventory&apos; via store.pricing.Cheap -&gt; store.inventory.Inventory. Allowed targets: none." type="org.springframework.modulith.core.Violations"><![CDATA[org.springframework.modulith.core.Violations: 
- Cycle detected: Slice inventory -> 
                Slice order -> 
                Slice inventory
  1. Dependencies of Slice inventory
    - Field <store.inventory.Back.i> has type <store.order.Orders> in (Back.java:0)
  2. Dependencies of Slice order
    - Method <store.order.Orders.accepts(store.inventory.Inventory)> has parameter of type <store.inventory.Inventory> in (Orders.java:0)
    - Method <store.order.Peek.f()> calls constructor <store.inventory.internal.Shelf.<init>()> in (Peek.java:2)
    - Method <store.order.Peek.f()> calls method <store.inventory.internal.Shelf.count()> in (Peek.java:2)
    - Method <store.order.Orders.accepts(store.inventory.Inventory)> calls method <store.inventory.Inventory.stock()> in (Orders.java:7)
- Module 'order' depends on non-exposed type store.inventory.internal.Shelf within module 'inventory'!
Method <store.order.Peek.f()> calls method <store.inventory.internal.Shelf.count()> in (Peek.java:2)
- Module 'order' depends on non-exposed type store.inventory.internal.Shelf within module 'inventory'!
Method <store.order.Peek.f()> calls constructor <store.inventory.internal.Shelf.<init>()> in (Peek.java:2)
- Module 'pricing' depends on module 'inventory' via store.pricing.Cheap -> store.inventory.Inventory. Allowed targets: none.
	at org.springframework.modulith.core.Violations.and(Violations.java:141)
	at org.springframework.modulith.core.ApplicationModules.detectViolations(ApplicationModules.java:511)
	at org.springframework.modulith.core.ApplicationModules.verify(ApplicationModules.java:465)
	at org.springframework.modulith.core.ApplicationModules.verify(ApplicationModules.java:449)
	at store.ModularityTest.verifies_the_modules(ModularityTest.java:9)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
	at java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
]]></error>
    <system-err><![CDATA[SLF4J(W): No SLF4J providers were found.
SLF4J(W): Defaulting to no-operation (NOP) logger implementation
SLF4J(W): See https://www.slf4j.org/codes.html#noProviders for further details.
]]></system-err>
  </testcase>
</testsuite>