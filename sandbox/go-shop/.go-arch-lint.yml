version: 3
allow:
  depOnAnyVendor: true
  deepScan: false
excludeFiles:
  - "_test\\.go$"

components:
  main: { in: cmd/** }
  domain: { in: internal/domain/** }
  application: { in: internal/application/** }
  infrastructure: { in: internal/infrastructure/** }
  testutil: { in: internal/testutil/** }

deps:
  main: { mayDependOn: [domain, application, infrastructure] }
  domain: { mayDependOn: [domain] }
  application: { mayDependOn: [domain, application] }
  infrastructure: { mayDependOn: [domain, application, infrastructure] }
  testutil: { mayDependOn: [domain] }
