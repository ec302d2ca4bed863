// Finds which plural form a number takes, by the rules that a text pack carries.
#include "runtime/language_format.h"

#include <math.h>

// A number as it is printed: "12.05" has the whole 12, two places and the fraction 5.
typedef struct PrintedNumber {
    double whole;
    uint32_t places;
    uint32_t fraction;
} PrintedNumber;

static PrintedNumber plural_operands(double number) {
    double size = isfinite(number) ? fabs(number) : 0;
    PrintedNumber printed = {floor(size), 6, 0};
    printed.fraction = (uint32_t)round((size - printed.whole) * 1e6);
    if (printed.fraction == 1000000) {
        printed.whole += 1;
        printed.fraction = 0;
    }
    for (; printed.places > 0 && printed.fraction % 10 == 0; printed.places--) {
        printed.fraction /= 10;
    }
    return printed;
}

static double plural_operand(const PrintedNumber *number, uint64_t operand) {
    switch (operand) {
    case RELATION_NUMBER:
        // Ranges hold only whole numbers, and any other is as far outside them as a half is.
        return number->fraction ? -0.5 : number->whole;
    case RELATION_WHOLE:
        return number->whole;
    case RELATION_PLACES:
        return number->places;
    case RELATION_FRACTION:
        return number->fraction;
    default:
        return 0;
    }
}

static bool plural_relation_holds(Reader *program, uint64_t flags, const PrintedNumber *number) {
    double value = plural_operand(number, flags & RELATION_OPERAND);
    uint64_t modulus = reader_varint(program);
    if (modulus) {
        value = fmod(value, (double)modulus);
    }
    bool within = false;
    for (uint32_t ranges = reader_count(program); ranges > 0; ranges--) {
        double first = (double)reader_varint(program);
        double last = (double)reader_varint(program);
        within = within || (value >= first && value <= last);
    }
    return within != ((flags & RELATION_NOT) != 0);
}

uint32_t language_plural_form(Reader program, double number) {
    PrintedNumber printed = plural_operands(number);
    bool all_hold = true;
    while (reader_more(&program)) {
        uint64_t flags = reader_varint(&program);
        all_hold = plural_relation_holds(&program, flags, &printed) && all_hold;
        if (flags & RELATION_ENDS) {
            if (all_hold) {
                return (uint32_t)(flags >> RELATION_FORM_SHIFT);
            }
            all_hold = true;
        }
    }
    return RELATION_FORM_OTHER;
}
