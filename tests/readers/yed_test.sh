# yEd charts: dialogue, behaviour, yEd Live's way of writing them, and bad XML.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/helpers.sh"

boxes_without_arrows_run_down_the_page() {
    {
        chart && legend
        group g 10 Gate 'Folder 7'
        box d 0 40 'Bo Lind (sour): Warning: {wet} #paint'
        box c 20 20 Right "$CHOICE"
        box b 0 21 Left "$CHOICE"
        box a 0 10 '&lt;html&gt;Caution: &lt;b&gt;one&lt;/b&gt;&lt;br&gt;&amp;amp; two' "$ANA"
        box n 50 0 'Whispered.' "$NOTE"
        end_group
        arrow n a && end_chart
    } >a.graphml
    reads_as a.graphml <<'END'
conversation Gate
    /// Whispered.
    Ana: Caution: one & two
    * Left
    * Right
    Bo_Lind (sour): Warning: \{wet\} \#paint
END
    quiet
}

arrows_loop_and_cross_groups() {
    {
        chart && legend
        group g 10 'Group 1' Hub
        box a 0 0 'What now?' "$ANA"
        box b 0 10 'do ring(2)' "$CODE"
        box t 20 10 'met?' '' diamond
        box s 90 90 'Never said.' "$ANA"
        end_group
        group h 20 Yard && box y 0 0 Mud. "$ANA" && box z 0 9 Rain. "$ANA" && end_group
        arrow a t Go && arrow a b Ring && arrow b a && arrow t h Yes && arrow t z No && end_chart
    } >a.graphml
    reads_as a.graphml <<'END'
conversation Hub
    goto What_now
    node What_now
        Ana: What now?
        * Ring
            do ring(2)
            goto What_now
        * Go
            if met
                goto Yard
            else
                goto Yard.Rain
    node Never_said
        Ana: Never said.
conversation Yard
    Ana: Mud.
    goto Rain
    node Rain
        Ana: Rain.
END
    contains stdout 'command ring(value1: number)'
    contains stdout 'fact met = false'
    contains stderr 'no arrow leads here'
}

triggers_start_stories_and_tasks() {
    {
        chart && legend
        group g 10 'goal Watch for Ana'
        group s 10 'story Walk round'
        box a 0 0 'Walk(Gate)' && box t 0 10 'self.laps &gt;= 1' '' diamond && box c 0 20 'set self.laps += 1'
        box r 0 30 'Rest' && box late 30 0 'after 20s' "$TRIGGER" && box yawn 30 10 'Slow night.' "$ANA"
        end_group
        group f 20 'story Flee' && box run 0 0 'Run away' && end_group
        box alarm 50 0 'on Alarm' "$TRIGGER"
        end_group
        group k 30 'task Rest' && box z 0 0 'Zzz.' "$ANA" && end_group
        arrow a t && arrow t c no && arrow c a && arrow t r yes && arrow late yawn && arrow alarm f
        end_chart
    } >a.graphml
    cat >expected <<'END'
@ Ana starts Walk(Gate)
> wait 21s
@ Ana drops Walk(Gate)
Ana: Slow night.
@ Ana starts Walk(Gate)
> done Ana
@ Ana starts Walk(Gate)
> done Ana
Ana: Zzz.
> raise Alarm
@ Ana starts Run_away()
END
    sed -n 's/^> //p' expected | run 0 wilco play a.graphml --batch
    diff -u expected stdout
    quiet
}

live_colours_are_numbers_names_or_references() {
    echo '{"yed": {"legend": {"#ff8c00": "Ana", "teal": "Bo"}}}' >wilco.json
    cat >a.graphml <<'END'
<graphml xmlns:y="y" xmlns:x="x" xmlns:yjs="j">
<key id="d0" attr.name="NodeStyle"/><key id="d1" attr.name="NodeLabels"/><key id="d2" attr.name="SharedData"/>
<data key="d2"><y:SharedData><yjs:SolidColorFill x:Key="1" color="#FF008080"/>
<yjs:ShapeNodeStyle x:Key="2" fill="{y:GraphMLReference 1}"/></y:SharedData></data>
<graph>
<node id="a"><data key="d0"><yjs:ShapeNodeStyle fill="DARK_ORANGE"/></data>
<data key="d1"><x:List><y:Label Text="One."/></x:List></data></node>
<node id="b"><data key="d0"><y:GraphMLReference ResourceKey="2"/></data>
<data key="d1"><x:List><y:Label><y:Label.Text><![CDATA[Two,]]></y:Label.Text></y:Label><y:Label Text="three."/></x:List></data></node>
<node id="c"><data key="d0"><yjs:ShapeNodeStyle><yjs:ShapeNodeStyle.fill><yjs:SolidColorFill color="#80FF8C00"/>
</yjs:ShapeNodeStyle.fill></yjs:ShapeNodeStyle></data><data key="d1"><x:List><y:Label Text="Four."/></x:List></data></node>
<edge source="a" target="b"/><edge source="b" target="c"/><edge source="c" target="gone"/>
</graph></graphml>
END
    printf 'conversation a\n    Ana: One.\n    Bo: Two, three.\n    Ana: Four.\n' | reads_as a.graphml
    contains stderr 'a.graphml:12:59: warning: one end of this arrow is on no box'
}

mistakes_in_code_point_into_the_chart() {
    { chart && legend && box a 0 0 'set x = = 1' "$CODE" && end_chart; } >a.graphml
    run 1 wilco check a.graphml
    contains stderr "a.graphml:$(grep -n 'set x' a.graphml | cut -d: -f1):"
}

entities_and_deep_nesting_are_refused() {
    echo '<!DOCTYPE g [<!ENTITY a "aaaa">]><graphml>&a;</graphml>' >a.graphml
    run 1 wilco check a.graphml
    contains stderr 'never expanded [bad-xml]'
    nested() { { seq "$1" | sed 's/.*/<graphml>/'; seq "$1" | sed 's|.*|</graphml>|'; } >a.graphml; }
    nested 256 && run 0 wilco check a.graphml
    nested 257 && run 1 wilco check a.graphml
    contains stderr 'nested too deeply'
}

live_has_groups_diamonds_and_arrowheads() {
    label() { echo "<data key=\"t\"><x:List><y:Label><y:Label.Text><![CDATA[$1]]></y:Label.Text></y:Label></x:List></data>"; }
    live_box() { echo "<node id=\"$1\">$(label "$2")<data key=\"s\"><yjs:ShapeNodeStyle $3/></data><port name=\"p0\"/></node>"; }
    cat >a.graphml <<END
<graphml xmlns:x="x" xmlns:y="y" xmlns:yjs="j">
<key id="t" attr.name="NodeLabels"/><key id="s" attr.name="NodeStyle"/><key id="e" attr.name="EdgeStyle"/>
<key id="d" attr.name="SharedData"/>
<data key="d"><y:SharedData><yjs:Color x:Key="1" value="#FFFF0000"/>
<yjs:PolylineEdgeStyle x:Key="2" targetArrow="{x:Static y:Arrows.None}">
<yjs:PolylineEdgeStyle.sourceArrow><yjs:Arrow type="TRIANGLE"/></yjs:PolylineEdgeStyle.sourceArrow>
</yjs:PolylineEdgeStyle></y:SharedData></data>
<graph><node id="l">$(label Legend)<graph>$(live_box l1 Ana 'fill="RED"')</graph></node>
<node id="g">$(label Door)<graph>
$(live_box a Knock. 'fill="{y:GraphMLReference 1}"')
$(live_box b 'tries > 2' 'shape="DIAMOND"')
$(live_box c Enough. 'fill="#FFFF0000"')
</graph></node>
<edge source="b" target="a"><data key="e"><y:GraphMLReference ResourceKey="2"/></data></edge>
<edge source="b" target="c">$(label yes)</edge>
</graph></graphml>
END
    reads_as a.graphml <<'END'
conversation Door
    Ana: Knock.
    if tries > 2
        Ana: Enough.
END
    quiet
}

run_tests boxes_without_arrows_run_down_the_page arrows_loop_and_cross_groups \
    triggers_start_stories_and_tasks live_colours_are_numbers_names_or_references \
    mistakes_in_code_point_into_the_chart entities_and_deep_nesting_are_refused \
    live_has_groups_diamonds_and_arrowheads
