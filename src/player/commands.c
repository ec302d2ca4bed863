// The table of transcript commands.
#include <string.h>

#include "player/internal.h"

static const struct Verb {
    PlayerCommandHelp help;
    bool (*run)(Player *self);
} commands[] = {
    {{"raise", "raise EVENT(n = 1) from X to Y", "Tell the story that something happened"},
     player_do_raise},
    {{"events", "events", "List the events that would be answered now"}, player_do_events},
    {{"peek", "peek EVENT from X to Y", "Show an event's caption without raising it"},
     player_do_peek},
    {{"choose", "choose NUMBER as X", "Pick a choice; `as X` may be left out"}, player_do_choose},
    {{"step", "step on|off", "Keep each line playing until `next`"}, player_do_step},
    {{"next", "next X", "Finish the oldest line, or X's"}, player_do_next},
    {{"cue", "cue NAME", "Fire a named cue of the playing lines"}, player_do_cue},
    {{"wait", "wait 3s", "Move the clock on"}, player_do_wait},
    {{"set", "set FACT = VALUE", "Change a fact"}, player_do_set},
    {{"get", "get EXPRESSION", "Show a fact or any expression"}, player_do_get},
    {{"answer", "answer QUERY(X, Y) = VALUE", "Say what the game answers to a query"},
     player_do_answer},
    {{"arrive", "arrive X as KIND", "Make X present; `as KIND` adds someone new"},
     player_do_arrive},
    {{"leave", "leave X", "Make X absent"}, player_do_leave},
    {{"forget", "forget X", "Remove someone who was added"}, player_do_forget},
    {{"interrupt", "interrupt X", "Cut off X's talk for good"}, player_do_interrupt},
    {{"seed", "seed NUMBER", "Seed the random numbers"}, player_do_seed},
    {{"roll", "roll ID = VALUE", "Fix the next roll at that place"}, player_do_roll},
    {{"done", "done X", "Report that X's action is done"}, player_do_done},
    {{"fail", "fail X", "Report that X's action failed"}, player_do_fail},
    {{"actions", "actions 3s|off", "Finish every action after that long"}, player_do_actions},
    {{"save", "save NAME, or save file PATH", "Save to a slot or a file"}, player_do_save},
    {{"load", "load NAME, or load file PATH", "Load from a slot or a file"}, player_do_load},
    {{"restart", "restart", "Begin the story again"}, player_do_restart},
    {{"reload", "reload PATH", "Go on in the edited story; PATH is optional"}, player_do_reload},
    {{"lang", "lang CODE", "Change language"}, player_do_lang},
    {{"why", "why EVENT from X to Y", "Explain an event; alone, the last one raised"},
     player_do_why},
    {{"state", "state X", "Show facts and who is doing what; X is optional"}, player_do_state},
    {{"trace", "trace on|off", "Explain every event as it is taken up"}, player_do_trace},
    // Recordings of a game are replayed with these.
    {{"begin", "begin timed|game|untimed speed 15 room 1 2 3 4 5", NULL}, player_do_begin},
    {{"start", "start", NULL}, player_do_start},
    {{"update", "update 0.016s", NULL}, player_do_update},
    {{"room", "room ENTITIES TALKS EVENTS TIMERS TEXT", NULL}, player_do_room},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

const PlayerCommandHelp *player_command_at(size_t index) {
    return index < COMMAND_COUNT ? &commands[index].help : NULL;
}

void player_dispatch(Player *self) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (player_accept(self, commands[i].help.name)) {
            self->command = &commands[i].help;
            commands[i].run(self);
            return;
        }
    }
    size_t length = strcspn(self->at, " \t(");
    char *word = memcpy(player_scratch(self, length + 1), self->at, length);
    if (wilco_find(self->world, WILCO_EVENT, word)) {
        player_fail(self, "%s is an event; write: raise %s", word, self->at);
    } else {
        player_unknown(self, PLAYER_SORT_COMMAND, "command", word);
    }
}
