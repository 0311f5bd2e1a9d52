package shop;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption.DoNotIncludeTests;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "shop", importOptions = DoNotIncludeTests.class)
class ArchitectureTest {
  @ArchTest
  static final ArchRule domain_does_not_depend_on_infrastructure =
      noClasses()
          .that()
          .resideInAPackage("shop.domain..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("shop.infrastructure..");

  @ArchTest
  static final ArchRule packages_are_free_of_cycles =
      slices().matching("shop.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule production_does_not_use_tests =
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("shop.testing..", "org.junit..");
}
