# The manual's links lead somewhere, and the script on its first page is sound.
. "$(dirname "$0")/../support/support.sh"

# Prints a page without its fenced blocks.
prose() {
    awk '/^```/ { fenced = !fenced; next } !fenced' "$1"
}

# Prints the anchor of each heading of a page.
anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# Prints each relative link of a page that leads to no file, or to no heading in it.
broken_links() {
    prose "$1" | grep -o '\]([^):]*)' | sed 's/^](//; s/)$//' | while read -r link; do
        case $link in
        '#'*) target=$1 ;;
        *) target=$(dirname "$1")/${link%%#*} ;;
        esac
        case $link in
        *'#'*) [ -f "$target" ] && anchors "$target" | grep -Fx -- "${link#*#}" >/dev/null ;;
        *) [ -e "$target" ] ;;
        esac || echo "$1: $link"
    done
}

a_broken_link_is_noticed() {
    printf '# The top\n[a](#the-top) [b](page.md) [c](gone.md) [d](page.md#end)\n' >page.md
    equal "$(broken_links page.md | xargs)" 'page.md: gone.md page.md: page.md#end'
}

every_relative_link_leads_somewhere() {
    for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md "$SOURCE"/docs/*/*.md; do
        broken_links "$page"
    done >broken
    equal "$(cat broken)" ''
}

the_readmes_script_has_no_findings() {
    awk '/^```$/ { inside = 0 } inside; /^```wilco$/ { inside = 1 }' "$SOURCE/README.md" >readme.wilco
    contains readme.wilco 'cast '
    run 0 wilco check readme.wilco --strict
}

run_tests a_broken_link_is_noticed every_relative_link_leads_somewhere \
    the_readmes_script_has_no_findings
