//! Projects that are set up unlike the sample. The forms must compile in each.

use super::*;

const PROFILE: &str = "dependency-cruiser";
const BETWEEN_PACKAGES: &str = "from = ['packages/domain']\nforbid = ['packages/infrastructure']";

/// A domain and an infrastructure folder, with the sample's checker and rules.
fn two_layers(files: &[(&str, &str)]) -> Project {
    let project = Project::empty("shop");
    project.write(
        ".dependency-cruiser.cjs",
        std::fs::read(in_repository(SAMPLE).join(".dependency-cruiser.cjs")).unwrap(),
    );
    for (path, content) in files {
        project.write(path, content);
    }
    install(&project, SAMPLE);
    project
}

#[test]
fn commonjs_javascript_needs_no_typescript() {
    if !has_node() {
        return;
    }
    let project = two_layers(&[
        ("package.json", "{}"),
        ("src/domain/money.js", "exports.cents = 100\n"),
        ("src/infrastructure/store.js", "const { cents } = require('../domain/money')\n\nexports.unit = cents\n"),
    ]);
    project.remove("node_modules/typescript");
    configure(&project, PROFILE, "depcruise src", "", &[("pure", DOMAIN_TO_INFRASTRUCTURE)]);
    project.add_mutant(
        "broken",
        "pure",
        "src/domain/broken.js",
        "import '../infrastructure/store'\nexport const = 1\n",
    );
    let run = audit(&project, &[]);
    run.judges("broken", Verdict::CompileFailed);
    assert_blind_to(&run, "pure", PROFILE, "module-require");
    let plain = &run.mutant("pure:src/domain:src/infrastructure:plain").diff;
    assert!(plain.contains(" = require('../infrastructure/") && !plain.contains(';'), "{plain}");

    let exotic = suggested(PROFILE, "renamed-require", "exotic");
    project.replace(".dependency-cruiser.cjs", "options: {", &format!("options: {{ {exotic},"));
    assert_fixes_work(&audit_forms(&project, &["module-require"]), "pure", PROFILE);
}

#[test]
fn a_single_file_is_audited_under_strict_flags_and_project_references() {
    if !has_node() {
        return;
    }
    let options = r#"{ "include": ["src"], "compilerOptions": {
        "module": "esnext", "moduleResolution": "bundler", "lib": ["es2022"], "target": "es2022", "types": [],
        "strict": true, "noEmit": true, "allowImportingTsExtensions": true, "verbatimModuleSyntax": true,
        "erasableSyntaxOnly": true, "noUnusedLocals": true, "moduleDetection": "force", "skipLibCheck": true } }"#;
    let project = two_layers(&[
        ("package.json", r#"{ "type": "module" }"#),
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }"#),
        ("tsconfig.app.json", options),
        ("src/domain/money.ts", "export const cents = 100;\n"),
        ("src/infrastructure/store.ts", "export { cents } from \"../domain/money.ts\";\n"),
        ("src/infrastructure/pool.ts", "export const size = 1;\n"),
    ]);
    let rule = "from = ['src/domain']\nforbid = ['src/infrastructure/pool.ts']";
    let single = "from = ['src/domain/money.ts']\nforbid = ['src/infrastructure']";
    configure(&project, PROFILE, "depcruise src", "", &[("pool", rule), ("money", single)]);
    add_ill_typed_mutant(&project, "pool");
    let run = audit(&project, &["--mutant=pool:*", "--mutant=money:*:plain", "--mutant=ill-typed"]);
    run.judges("ill-typed", Verdict::CompileFailed);
    assert_blind_to(&run, "pool", PROFILE, "import-type type-expression declaration-file");
    assert_blind_to(&run, "money", PROFILE, "");
}

#[test]
fn an_npm_workspace_name_leads_into_the_copy() {
    if !has_node() {
        return;
    }
    let project = Project::copy_of("tests/fixtures/typescript-npm-workspace");
    install(&project, SAMPLE);
    project.sh("npm install --ignore-scripts --prefer-offline");
    configure(&project, PROFILE, "depcruise packages", "", &[("pure", BETWEEN_PACKAGES)]);
    let before = project.state();
    let run = audit(&project, &[]);
    assert!(project.state() == before, "the project was changed");
    assert!(run.mutant("pure:packages/domain:packages/infrastructure:plain").diff.contains("'@shop/infrastructure'"));
    let expected = "import-type type-expression declaration-file import-equals triple-slash global-type";
    assert_blind_to(&run, "pure", PROFILE, expected);
}
