// How the explorer and coverage watch and steer a world from inside. A game's worlds have no probe.
#ifndef WILCO_RUNTIME_PROBE_H
#define WILCO_RUNTIME_PROBE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ProbeNote {
    PROBE_TAKEN,      // That rule has fired, or that choice is taken.
    PROBE_EFFECT,     // That statement has had its effect, outside any hook.
    PROBE_WAIT_ENDED, // That wait is over.
    PROBE_DROPPED,    // A talk that began at that node was cut, and will not resume.
    PROBE_TIED        // That rule is level with the other, so it matters which fired last.
} ProbeNote;

typedef enum RollKind { ROLL_CHANCE, ROLL_BETWEEN, ROLL_PICK } RollKind;

typedef struct Roll {
    RollKind kind;
    uint32_t place;
    uint64_t key; // Rolls with one key come out alike.
    double ways;  // How many outcomes it has.
    double first; // The value of the first; the others count up from there.
} Roll;

typedef struct Probe {
    void *context;
    void (*note)(void *context, ProbeNote note, uint32_t node, uint32_t other);
    // Sets which way a roll comes out, from 0, or returns false to leave it to the dice.
    bool (*steer)(void *context, const Roll *roll, double *way);
} Probe;

#endif
