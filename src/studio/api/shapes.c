// The shapes that routes share. docs/studio-api.md says what their fields mean.
#include "studio/http/shape.h"

const NamedShape shapes[] = {
    {"Error", "code:string message:string problems?:Problem[] current?:Line yours?:object "
              "conflicts?:Line[] diff?:Edit[] text_conflicts?:GraphConflict[] merged?:GraphTyping "
              "suggestion?:string"},
    {"Problem", "severity:error|warning|note code:string message:string fix?:string file?:string "
                "line?:integer column?:integer end_line?:integer end_column?:integer "
                "excerpt?:string related_file?:string related_line?:integer remedies?:string[]"},
    {"Session", "accounts:boolean account?:Account"},
    {"Account", "name:string role:admin|writer|translator|voice|viewer languages:string[]"},
    {"Token", "id:integer name:string account:string created:integer"},

    {"Story", "name:string source_language:string languages:string[] lines:integer "
              "errors:integer warnings:integer speakers:Count[] voices:Count[] sections:Count[] "
              "tags:Count[] files:File[]"},
    {"Count", "name:string lines:integer"},
    {"File", "name:string lines:integer broken:boolean foreign:boolean"},

    {"Line", "id:string version:string kind:line|choice|caption|phrase|name speaker:string "
             "text:string direction:string notes:string tags:string[] section:string file:string "
             "line:integer words:integer wired:boolean stamped:boolean "
             "locked?:broken|foreign|name cue?:Cue comments:integer "
             "recorded?:missing|stale|scratch|final voices:Voice[] translated:string{} "
             "translation?:Translation"},
    {"LineVersion", "id:string version:string"},
    {"Cue", "id:string speaker:string text:string"},
    {"Use", "section:string file:string line:integer reuse:boolean rows:ScriptRow[]"},
    {"ScriptRow", "depth:integer script:string here:boolean line?:Line"},

    {"Translation", "language:string version:string text:string "
                    "state:missing|draft|stale|approved source_diff?:Edit[]"},
    {"Suggestion", "id:string source:string text:string likeness:number"},
    {"Edit", "kind:same|removed|added text:string"},

    {"Voice", "voice:string language:string state:missing|stale|scratch|final takes:integer "
              "audio?:string milliseconds?:integer mark?:Mark"},
    {"Take", "language:string voice:string number:integer chosen:boolean "
             "state:stale|scratch|final words:string milliseconds:integer audio:string"},
    {"Mark", "mark:none|good|again|skip note:string author:string time:integer"},

    {"Change", "number:integer id:string language?:string "
               "action:found|added|changed|deleted|restored author?:string time:integer "
               "speaker:string text:string direction:string notes:string tags:string[] "
               "draft:boolean changed:string[] diff:Edit[]"},
    {"Comment", "id:integer line:string language?:string author:string time:integer text:string "
                "resolved:boolean"},
    {"List", "id:integer name:string author:string created:integer lines:integer"},

    {"Screenplay", "file:string script:string sections:string[] new_speakers:string[] "
                   "lines:ScreenplayLine[] problems:Problem[]"},
    {"ScreenplayLine", "kind:line|choice section:string speaker:string text:string "
                       "direction:string notes:string depth:integer"},

    {"Progress", "name:string written:Tally wired:Tally recorded:Recorded translated:Translated{}"},
    {"Recorded", "missing:Tally stale:Tally scratch:Tally final:Tally"},
    {"Translated", "missing:Tally draft:Tally stale:Tally approved:Tally"},
    {"Tally", "lines:integer words:integer"},

    {"GraphBranch", "name:string errors?:integer warnings?:integer file?:string "
                    "locked?:broken|foreign branches?:GraphBranch[]"},
    {"GraphEvent", "name?:string rules:integer errors?:integer warnings?:integer"},
    {"GraphName", "name:string sort:string errors?:integer warnings?:integer"},
    {"GraphBox", "id:string row?:GraphRow file?:string locked?:broken|foreign elsewhere?:string "
                 "x?:integer y?:integer collapsed?:boolean score?:number tests?:string[] "
                 "owner?:string"},
    {"GraphRow",
     "key:string version?:string kind:string line:integer script:string id?:string name?:string "
     "event?:string target?:string fields?:GraphFields comments?:string[] "
     "remarks?:string[] callee?:GraphUse findings?:Problem[] rows?:GraphRow[]"},
    {"GraphFields", "speaker?:string test?:string options?:string direction?:string text?:string "
                    "tags?:string"},
    {"GraphUse", "within:string name:string file:string line:integer script:string text?:string"},
    {"GraphPlace", "id:string kind:string name:string nodes?:integer errors?:integer "
                   "warnings?:integer file?:string locked?:broken|foreign"},
    {"GraphExtent", "name:string first:integer last:integer"},
    {"GraphLink", "from:string to:string"},
    {"GraphSpot", "id:string x:integer y:integer collapsed?:boolean"},
    {"GraphPatch", "file:string version:string hunks:GraphHunk[] removes_file?:boolean"},
    {"GraphHunk", "line:integer removed:string[] added:string[] above:string[] below:string[]"},
    {"GraphConflict", "id:string line:integer mine:string theirs:string"},
    {"GraphTyping", "was:string script:string"},
    {"GraphEdit",
     "action:insert|paste|change|remove|move|link|add_node|rename|type|patch file:string "
     "key?:string keys?:string[] versions?:string{} was?:string place?:before|after|inside "
     "script?:string fields?:GraphFields to?:string to_file?:string name?:string "
     "linked?:boolean keep_links?:boolean keep?:mine|theirs|both{} "
     "patches?:GraphPatch[] trial?:boolean"},

    {"Run", "id:integer steps:RunStep[] state:RunState"},
    {"RunToOpen",
     "commands:string[] code?:string message?:string script?:string file?:string line?:integer"},
    {"RunStep", "command:string entries:RunEntry[]"},
    {"RunEntry", "kind:line|choice|command|cut|action|problem|value|note|event|verdict text:string "
                 "label?:string who?:string to?:string event?:string score?:number id?:string "
                 "file?:string line?:integer audio?:string script?:string"},
    {"RunState", "seconds:number timer?:number lines:RunPending[] menus:RunPending[] "
                 "actions:RunPending[] moves:RunMove[] facts:RunFact[] actors:RunActor[]"},
    {"RunPending", "who:string id:string text:string milliseconds:integer choices:RunChoice[]"},
    {"RunChoice", "text:string enabled:boolean"},
    {"RunMove", "command:string caption:string"},
    {"RunFact", "name:string value:string values:string[]"},
    {"RunActor", "name:string present:boolean talking:boolean stack:RunLevel[]"},
    {"RunLevel", "kind:string name:string text:string at:string suspended:boolean file:string "
                 "line:integer"},
};

const size_t shape_count = COUNT_OF(shapes);
