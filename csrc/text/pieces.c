/* Where to cut a text that is too long to tokenise at once. */
#include "text/draft.h"

enum {
    NO_PLACE,
    BETWEEN_CHARACTERS,
    AFTER_A_SPACE,
    AFTER_A_SENTENCE,
    AT_A_LINE,
    AT_A_LINE_AFTER_A_SENTENCE,
    AT_A_PARAGRAPH
};

/* Bytes that a test may read past the place that it tests. */
enum { LOOKAHEAD = 16 };

static int follows_sentence(const uint8_t *data, size_t at) {
    for (size_t stop = at > LOOKAHEAD ? at - LOOKAHEAD : 0; at > stop; at--) {
        uint8_t byte = data[at - 1];
        if (!is_ascii_space(byte) && !is_one_of(byte, "\"')")) return is_one_of(byte, ".?!");
    }
    return 0;
}

size_t fc_find_text_cut(const uint8_t *data, size_t size, size_t at_least) {
    if (at_least >= size) return 0;
    size_t window_end = at_least + FC_CUT_WINDOW, best = 0, line_breaks = 1;
    const char *hidden_until = NULL;
    uint8_t fence = 0;
    int best_worth = NO_PLACE, in_tag = 0;
    for (size_t at = 0; at < window_end; at++) {
        if (at + LOOKAHEAD > size) return 0;
        uint8_t byte = data[at];
        if (at >= at_least && at && (byte & 0xC0) != 0x80 && !(byte == '\n' && data[at - 1] == '\r')) {
            int worth = BETWEEN_CHARACTERS, is_prose = !fence && !hidden_until && !in_tag;
            int ends_block = at >= 4 && opens_with(data, at - 4, at, "</p>");
            if (is_newline(data[at - 1]))
                worth = line_breaks > 1 ? AT_A_PARAGRAPH : AT_A_LINE + follows_sentence(data, at);
            else if (ends_block) worth = AT_A_LINE_AFTER_A_SENTENCE;
            else if (data[at - 1] == ' ') worth = AFTER_A_SPACE + follows_sentence(data, at);
            if (is_prose && worth == AT_A_PARAGRAPH) return at;
            if (is_prose) worth += AT_A_PARAGRAPH;
            if (worth > best_worth) best = at, best_worth = worth;
        }
        if (byte == '\n' || (byte == '\r' && data[at + 1] != '\n')) {
            if (++line_breaks > 1) in_tag = 0;
        } else if (!is_ascii_space(byte)) {
            int is_fence =
                line_breaks && (byte == '`' || byte == '~') && data[at + 1] == byte && data[at + 2] == byte;
            line_breaks = 0;
            if (hidden_until) {
                if (opens_with(data, at, size, hidden_until) && data[at + strlen(hidden_until)] == '>')
                    hidden_until = NULL;
            } else if (is_fence) {
                fence = !fence ? byte : fence == byte ? 0 : fence;
            } else if (byte == '<' && !fence) {
                hidden_until = fc_hidden_until(data, at, size);
                in_tag = !hidden_until && (is_ascii_letter(data[at + 1]) || data[at + 1] == '/');
            } else if (byte == '>') {
                in_tag = 0;
            }
        }
    }
    return best ? best : window_end;
}
