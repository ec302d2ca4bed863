# What the readers' shell tests share. Read it after support.sh.

# body FILE: converts it, and leaves in `body` the script from its first conversation or goal on,
# without ids and blank lines. The warnings are in `stderr`, and the whole script in `stdout`.
body() {
    run 0 wilco convert "$1"
    sed -n '/^conversation\|^goal\|^task/,$p' stdout |
        sed -e 's/ #id:[^ ]*$//' -e '/^$/d' -e '/^on /,/goto/d' >body
}

# reads_as FILE: compares that with standard input.
reads_as() {
    cat >expected
    body "$1"
    diff -u expected body >&2 || fail "$1 was misread"
}

quiet() {
    lacks stderr warning
}

# A chart in yEd's own structure, from the calls between `chart` and `end_chart`.
chart() {
    echo '<graphml xmlns:y="y"><key id="k7" yfiles.type="edgegraphics"/>'
    echo '<key id="k2" yfiles.type="nodegraphics"/><graph>'
}

end_chart() {
    echo '</graph></graphml>'
}

# box ID X Y LABEL [COLOUR [SHAPE]]
box() {
    printf '<node id="%s"><data key="k2"><y:ShapeNode><y:Geometry x="%s" y="%s" width="8" height="8"/>' "$1" "$2" "$3"
    printf '<y:Fill color="%s"/><y:NodeLabel>%s</y:NodeLabel><y:Shape type="%s"/></y:ShapeNode></data></node>\n' \
        "${5:-#FFFFFF}" "$4" "${6:-rectangle}"
}

# group ID Y LABEL [CLOSED_LABEL], up to `end_group`. With the last, it is a closed folder.
group() {
    printf '<node id="%s"><data key="k2"><y:ProxyAutoBoundsNode><y:Realizers active="%s">' "$1" $(($# - 3))
    printf '<y:GroupNode><y:Geometry x="0" y="%s"/><y:NodeLabel>%s</y:NodeLabel></y:GroupNode>' "$2" "$3" "$2" "${4:-Folder 1}"
    echo '</y:Realizers></y:ProxyAutoBoundsNode></data><graph>'
}

end_group() {
    echo '</graph></node>'
}

# arrow FROM TO [LABEL]
arrow() {
    printf '<edge source="%s" target="%s"><data key="k7"><y:PolyLineEdge><y:EdgeLabel>%s</y:EdgeLabel>' "$1" "$2" "${3:-}"
    echo '</y:PolyLineEdge></data></edge>'
}

ANA='#FF0000' CHOICE='#00FF00' CODE='#0000FF' TRIGGER='#FF00FF' NOTE='#FFFF00'

legend() {
    group legend 0 Legend
    box l1 0 0 Ana "$ANA"
    box l2 0 1 choice "$CHOICE"
    box l3 0 2 code "$CODE"
    box l4 0 3 trigger "$TRIGGER"
    box l5 0 4 note "$NOTE"
    end_group
}
