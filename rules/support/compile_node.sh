#!/bin/sh
# Type-checks each TypeScript project that holds a changed file, and checks the syntax of changed
# JavaScript outside any. With no change, it type-checks the project in the current folder.
set -u

project_of() {
    folder=$(dirname "$1")
    while [ "$folder" != . ] && [ ! -f "$folder/tsconfig.json" ]; do
        folder=$(dirname "$folder")
    done
    [ -f "$folder/tsconfig.json" ] && printf '%s\n' "$folder"
}

# Runs the nearest installed compiler, as a package script would.
tsc() {
    folder=$PWD
    while [ -n "$folder" ]; do
        [ -x "$folder/node_modules/.bin/tsc" ] && exec "$folder/node_modules/.bin/tsc" "$@"
        [ -f "$folder/.pnp.cjs" ] && exec yarn run --top-level tsc "$@"
        folder=${folder%/*}
    done
    echo "TypeScript is not installed in this project: install its packages, or give the check a \`setup\`." >&2
    exit 127
}

type_check() (
    cd "$1" || exit
    # Only a build follows `references`, and it trusts modification times unless forced.
    if grep -q '^[^/]*"references"' tsconfig.json; then
        tsc --build --force --pretty false
    else
        tsc --noEmit --pretty false
    fi
)

check_syntax() {
    # Node.js can't parse JSX.
    grep -q -e '</' -e '/>' "$1" && return
    case $1 in
    *.cjs | *.mjs) node --check "$1" ;;
    *.js) node --check --input-type=module <"$1" 2>/dev/null || node --check --input-type=commonjs <"$1" ;;
    esac || { echo "$1: syntax error" && false; }
}

status=0
projects=
[ -s "$ARCHMUTANT_CHANGED" ] || projects=$(project_of tsconfig.json)
while IFS= read -r file || [ -n "$file" ]; do
    if project=$(project_of "$file"); then
        projects=$(printf '%s\n%s\n' "$projects" "$project" | sort -u)
    else
        check_syntax "$file" || status=1
    fi
done <"$ARCHMUTANT_CHANGED"

while IFS= read -r project; do
    [ -z "$project" ] || type_check "$project" </dev/null || status=$?
done <<PROJECTS
$projects
PROJECTS
exit "$status"
