//! Go's checkers and forms.

mod go_arch_lint;
mod golangci_lint;
mod language;

use crate::support::{Project, tools};

const PAIR: &str = "base = 'internal'\nfrom = ['domain']\nforbid = ['infrastructure']";
const LIMITS: &str = "example.com/shop/internal/infrastructure/limits";

/// The sample without the parts that need Go's runtime, which each audit would have to compile.
fn small_shop() -> Option<Project> {
    let shop = Project::copy_of("sandbox/go-shop");
    shop.remove("cmd/shop")
        .remove("internal/application/checkout_test.go")
        .write("cmd/doc.go", "// Package cmd is empty.\npackage cmd\n");
    let memory = "// Package memory stores.\npackage memory\n\nimport \"example.com/shop/internal/domain\"\n\nvar _ domain.Order\n";
    shop.write("internal/infrastructure/memory/orders.go", memory);
    tools::available(&["go"]).then_some(shop)
}

/// Lets audits share the machine's build cache, for tests that do need the runtime.
fn reuse_the_build_cache(project: &Project) {
    project.write(".archmutant/profiles/_go.toml", "extends = '_go'\nenv = { GOCACHE = '' }\n");
}
