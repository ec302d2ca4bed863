// Strings and numbers for lines and messages, without the C library's locale.
#include "runtime/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

TextBuffer text_buffer(char *data, size_t capacity) {
    if (capacity > 0) {
        data[0] = 0;
    }
    TextBuffer text = {data, capacity, 0, 0};
    return text;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void text_append(TextBuffer *text, const char *bytes, size_t length) {
    bool already_cut = text->wanted > text->length;
    text->wanted += length;
    if (already_cut || text->capacity == 0) {
        return;
    }
    size_t room = text->capacity - 1 - text->length;
    if (length > room) {
        length = room;
        while (length > 0 && continues_character(bytes[length])) {
            length--;
        }
    }
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = 0;
}

void text_add(TextBuffer *text, const char *string) {
    text_append(text, string, strlen(string));
}

// Prints every digit of a whole number exactly, by doubling its mantissa in decimal.
static void add_whole(TextBuffer *text, double whole) {
    char digits[320];
    size_t first = sizeof digits;
    int doublings = 0;
    for (; whole >= (double)(UINT64_C(1) << 63); doublings++) {
        whole /= 2;
    }
    uint64_t rest = (uint64_t)whole;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    for (; doublings > 0; doublings--) {
        int carry = 0;
        for (size_t at = sizeof digits; at-- > first;) {
            int digit = (digits[at] - '0') * 2 + carry;
            digits[at] = (char)('0' + digit % 10);
            carry = digit / 10;
        }
        if (carry) {
            digits[--first] = '1';
        }
    }
    text_append(text, digits + first, sizeof digits - first);
}

void text_number(TextBuffer *text, double number, const char *decimal_mark) {
    if (number >= 0 && number < 1e9 && number == (uint32_t)number) {
        add_whole(text, number);
        return;
    }
    double size = isfinite(number) ? fabs(number) : 0;
    double whole = floor(size);
    uint32_t millionths = (uint32_t)round((size - whole) * 1e6);
    if (millionths == 1000000) {
        whole += 1;
        millionths = 0;
    }
    if (number < 0 && (whole > 0 || millionths > 0)) {
        text_add(text, "-");
    }
    add_whole(text, whole);
    if (millionths > 0) {
        text_add(text, decimal_mark);
    }
    for (uint32_t place = 100000; millionths > 0 && place > 0; place /= 10) {
        char digit = (char)('0' + millionths / place);
        text_append(text, &digit, 1);
        millionths %= place;
    }
}

void text_vformat(TextBuffer *text, const char *format, va_list arguments) {
    for (const char *mark; (mark = strchr(format, '%')) != NULL; format = mark + 2) {
        text_append(text, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            text_add(text, va_arg(arguments, const char *));
        } else {
            text_number(text, va_arg(arguments, double), ".");
        }
    }
    text_add(text, format);
}

void text_format(TextBuffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

bool text_is_utf8(const char *string, size_t length) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < length;) {
        uint32_t code = (unsigned char)string[at++];
        if (code < 0x80) {
            continue;
        }
        size_t more = (size_t)(code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if (more == 0 || code >= 0xf8 || more > length - at) {
            return false;
        }
        code &= 0x3fU >> more;
        for (size_t end = at + more; at < end; at++) {
            if (!continues_character(string[at])) {
                return false;
            }
            code = code << 6 | ((unsigned char)string[at] & 0x3fU);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
            return false;
        }
    }
    return true;
}
