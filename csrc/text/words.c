/* Tokens that open with a letter or a digit, cut as the UD treebanks cut them. */
#include "text/draft.h"

enum { LONGEST_MAILBOX = 64, LONGEST_CLITIC = 16, LONGEST_FALSE_START = 2 };
enum { ARABIC_DECIMAL = 0x66B, ARABIC_THOUSANDS = 0x66C };

/* Whether two bytes are a letter of the Arabic script that folding leaves as it is. */
FC_INLINE int is_plain_arabic(const uint8_t *at) {
    uint32_t code = (at[0] & 0x1Fu) << 6 | (at[1] & 0x3Fu);
    int is_plain = (code - 0x621 < 0x28) & (code != 0x640) & (code != 0x643);
    is_plain |= (code - 0x671 < 0x4F) | (code == 0x6CC);
    return is_plain & ((at[0] & 0xE0) == 0xC0) & ((at[1] & 0xC0) == 0x80);
}

/* `fc_key`, with no folding for most Persian words. */
FC_INLINE uint64_t key_of(const uint8_t *form, size_t length) {
    if (*form < 0x80 || length > 16) return fc_key_padded(form, length);
    size_t plain = 0;
    while (plain + 1 < length && is_plain_arabic(form + plain)) plain += 2;
    if (plain < length) return fc_key(form, length);
    fc_lanes word = fc_padded_lanes(form, length, 0);
    return fc_absorb(FC_KEY_SEED, fc_low(word), fc_high(word));
}

static inline void set_end(const fc_draft *d, fc_word *word, size_t end) {
    word->end = (uint32_t)end;
    word->key = key_of(d->data + word->start, end - word->start);
    const fc_listed_word *listed = look_up(d->rules, word->key);
    word->lists = listed->lists, word->tail = (uint8_t)listed->tail;
}

fc_word *fc_add_word(fc_draft *d, size_t start, size_t end, fc_kind kind) {
    fc_word *word = &d->words[d->count++];
    word->start = (uint32_t)start, word->kind = (uint8_t)kind, word->marks = d->marks;
    d->marks = 0;
    set_end(d, word, end);
    return word;
}

/* Makes the last word's bytes from `at` on a word of their own. */
static fc_word *split_last(fc_draft *d, size_t at) {
    fc_word *word = &d->words[d->count - 1];
    size_t end = word->end;
    set_end(d, word, at);
    return fc_add_word(d, at, end, word->kind == CASELESS ? CASELESS : SMALL);
}

FC_INLINE size_t letters_end(const fc_draft *d, size_t at, size_t limit) {
    for (;;) {
        while (at < limit && d->data[at] < 0x80 && FC_ASCII_KINDS[d->data[at]] <= DIGIT) at++;
        while (at + 1 < limit && d->data[at] >= 0x80 && is_plain_arabic(d->data + at)) at += 2;
        if (at < limit && is_ascii_alphanumeric(d->data[at])) continue;
        if (at >= limit || (d->data[at] < 0x80 && d->data[at] != '&')) return at;
        fc_character c = character_at(d, at);
        if (c.kind > JOINER || at + c.size > limit) return at;
        at += c.size;
    }
}

static size_t digits_end(const fc_draft *d, size_t at, size_t limit, size_t *count) {
    *count = 0;
    for (fc_character c; (c = fc_read_character(d->data, at, limit)).kind == DIGIT; at += c.size) ++*count;
    return at;
}

static int is_one_letter(const fc_draft *d, size_t start, size_t end) {
    fc_character c = character_at(d, start);
    return is_letter(c.kind) && start + c.size == end;
}

size_t fc_address_end(const fc_draft *d, size_t at) {
    size_t end = at;
    int depth = 0;
    for (fc_character c; !is_white((c = character_at(d, at)).kind); at += c.size) {
        depth += (c.kind == OPEN_BRACKET) - (c.kind == CLOSE_BRACKET);
        if (depth < 0 || c.kind == OPEN_QUOTE || c.kind == CLOSE_QUOTE || c.kind == QUOTE || c.kind == DASH)
            break;
        if (c.kind == EMOJI || c.code == '<' || c.code == '>' || c.code == '|' || c.code == '[') break;
        if (is_alphanumeric(c.kind) || c.code == '/' || c.code == '=' || c.code == ')') end = at + c.size;
    }
    return end;
}

/* The end of the URL or mail address that opens at `start` with letters up to `at`, or 0. */
static size_t address_end(const fc_draft *d, size_t start, size_t at) {
    if (text_at(d, at, "://") || (text_at(d, at, ":\\") && at == start + 1) || text_at(d, start, "mailto:") ||
        (text_at(d, start, "www.") && is_ascii_alphanumeric(byte_at(d, start + 4))))
        return fc_address_end(d, start);
    size_t limit = within(d, start, LONGEST_MAILBOX), dot = 0;
    for (; at < limit && (is_ascii_alphanumeric(d->data[at]) || is_one_of(d->data[at], "._+-")); at++)
        if (d->data[at] == '.') dot = at;
    if (byte_at(d, at) == '/' && dot && at > dot + 2 && is_ascii_letter(d->data[dot + 1]) &&
        d->data[dot - 1] != '.')
        return fc_address_end(d, start);
    if (byte_at(d, at) != '@' || !is_ascii_alphanumeric(byte_at(d, at + 1))) return 0;
    for (at++; is_ascii_alphanumeric(byte_at(d, at)); at++)
        if (is_one_of(byte_at(d, at + 1), "._-") && is_ascii_alphanumeric(byte_at(d, at + 2))) at++;
    return at;
}

/* Whether the full stop at `dot`, with no space after it, is inside a word ("U.S", "config.yaml") rather than
 * after one ("Mr.Li", "a pie.She", "2019.He"). The letters around it run from `part` to `end`. */
static int dot_joins(const fc_draft *d, size_t part, size_t dot, size_t end) {
    int before = character_at(d, part).kind, after = character_at(d, dot + 1).kind;
    int is_initial = is_one_letter(d, part, dot), goes_on = byte_at(d, end) == '.';
    if (is_one_letter(d, dot + 1, end) && (is_initial || (goes_on && dot - part <= 2))) return 1;
    if (lists_of(d, part, dot) & (FC_ABBREVIATION | FC_LEADING_ABBREVIATION | FC_NUMBER_ABBREVIATION) &&
        after != SMALL && after != CASELESS)
        return 0;
    if (after == DIGIT) return is_ascii_digit(d->data[dot - 1]) || before == DIGIT || is_initial;
    if (before == CASELESS || after == CASELESS) return 0;
    if (goes_on && is_ascii_letter(byte_at(d, end + 1))) return 1;
    uint32_t lists = lists_of(d, dot + 1, end);
    if (after == SMALL)
        return lists & FC_DOMAIN || (!(lists & (FC_OPENER | FC_TALK)) && (before != DIGIT || end - dot <= 5));
    return !(lists & FC_OPENER) && end - dot > 2 && is_ascii_capital(d->data[end - 1]);
}

/* Telephone numbers and dates stay whole, and ranges do not: 555-0123, 2020-03-01, but 1990 - 95. */
static int hyphen_joins_numbers(const fc_draft *d, size_t start, size_t part, size_t hyphen, size_t limit) {
    size_t left, right, end = digits_end(d, hyphen + 1, limit, &right);
    if (digits_end(d, part, hyphen, &left) != hyphen) return 0;
    if (part > start) return d->data[part - 1] == '-';
    return (left == 3 && right == 4) || (byte_at(d, end) == '-' && is_ascii_digit(byte_at(d, end + 1)));
}

/* The end of the longest of some spellings, each followed by a space, that stands at `at`. */
static size_t spelling_end(const fc_draft *d, size_t at, size_t end, const char *spellings) {
    size_t longest = 0;
    for (size_t length; *spellings; spellings += length + 1) {
        size_t same = 0;
        length = strcspn(spellings, " ");
        while (same < length && at + same < end && (d->data[at + same] | 32) == spellings[same]) same++;
        if (same == length && length > longest) longest = length;
    }
    return at + longest;
}

/* Whether the letters spell one syllable of Korean or Chinese. */
static int is_syllable(const fc_draft *d, size_t start, size_t end) {
    size_t vowel = spelling_end(d, start, end, "b c ch d f g h hs j k kh kk l m n p q r s sh t ts tz x z zh ");
    vowel = spelling_end(d, vowel, end, "w y ");
    size_t coda = vowel;
    while (coda < end && is_one_of(d->data[coda] | 32, "aeiou")) coda++;
    return coda > vowel && coda - vowel <= 3 && spelling_end(d, coda, end, "h k l m n ng p r t ") == end;
}

/* Such given names go on in lower case after the hyphen: "Ji-woo", "Kai-shek". */
static int is_given_name(const fc_draft *d, size_t start, size_t hyphen, size_t second, size_t end) {
    if (!is_ascii_capital(d->data[start]) || is_ascii_capital(d->data[second])) return 0;
    if (byte_at(d, end) == '-' && is_ascii_letter(byte_at(d, end + 1))) return 0; /* "Son-in-law" */
    int is_known = lists_of(d, start, hyphen) & lists_of(d, second, end) & (FC_OPENER | FC_TALK);
    return !is_known && is_syllable(d, start, hyphen) && is_syllable(d, second, end);
}

/* Whether the sign `c` at `at` joins the letters from `part` on with those after it, which run to `end`. */
static int joins(const fc_draft *d, size_t start, size_t part, size_t at, fc_character c, size_t end) {
    int before = character_at(d, part).kind, after = character_at(d, at + c.size).kind;
    int in_number = after == DIGIT && before == DIGIT;
    size_t digits;
    switch (c.code) {
    case '_': return 1;
    case '.': return dot_joins(d, part, at, end);
    case '&': return before == CAPITAL && after == CAPITAL && at - part <= 3 && end - at - c.size <= 3;
    case '`': return end == at + 2 && d->data[at + 1] == 's';
    case ',': return in_number && (digits_end(d, at + c.size, end, &digits), digits == 3);
    case '/': return in_number || (is_one_letter(d, start, at) && before != CASELESS && end - at <= 3);
    case ':':
    case ARABIC_DECIMAL:
    case ARABIC_THOUSANDS: return in_number;
    }
    if (c.kind == APOSTROPHE) return after == SMALL || after == CAPITAL;
    if (c.kind != HYPHEN) return 0;
    if (in_number)
        return c.size == 1 && hyphen_joins_numbers(d, start, part, at, within(d, start, FC_LONGEST_WORD));
    if (lists_of(d, part, at) & FC_HYPHEN_PREFIX) return 1;
    return part == start && is_given_name(d, start, at, at + c.size, end);
}

static int is_clitic(const fc_draft *d, size_t start, size_t end) {
    uint8_t plain[LONGEST_CLITIC];
    if (end - start > LONGEST_CLITIC) return 0;
    size_t length = fc_plain_spelling(d->data + start, end - start, plain);
    if (plain[0] == '`') plain[0] = '\'';
    return (look_up(d->rules, fc_key(plain, length))->lists & FC_CLITIC) != 0;
}

/* Where the clitic around an apostrophe starts ("'s", or "n't" a letter earlier), or 0. */
static size_t clitic_start(const fc_draft *d, size_t start, size_t apostrophe, size_t end) {
    if (!apostrophe) return 0;
    if (apostrophe - 1 > start && is_ascii_letter(d->data[apostrophe - 1]) &&
        is_clitic(d, apostrophe - 1, end))
        return apostrophe - 1;
    return is_clitic(d, apostrophe, end) ? apostrophe : 0;
}

/* Whether the full stop after the word is a part of it. */
static int is_abbreviated(const fc_draft *d, const fc_word *word, size_t last_part) {
    if (word->lists & (FC_ABBREVIATION | FC_LEADING_ABBREVIATION)) return 1;
    size_t next = word->end + 1;
    for (size_t limit = within(d, next, LONGEST_MAILBOX); next < limit && is_ascii_space(d->data[next]);)
        next++;
    int kind = character_at(d, next).kind;
    if (word->lists & FC_NUMBER_ABBREVIATION && kind == DIGIT) return 1;
    if (!is_one_letter(d, last_part, word->end)) return 0;
    if (last_part > word->start) return d->data[last_part - 1] == '.' && word->kind != DIGIT;
    if (word->kind != CAPITAL || !(is_letter(kind) || kind == COMMA)) return 0;
    size_t next_end = letters_end(d, next, within(d, next, FC_LONGEST_WORD));
    if (is_one_letter(d, next, next_end) && byte_at(d, next_end) == '.') return 1;
    return !(word->lists & FC_TALK) && !(kind == CAPITAL && lists_of(d, next, next_end) & FC_OPENER);
}

/* "th- the" */
static int is_false_start(const fc_draft *d, const fc_word *word) {
    return word->kind <= CAPITAL && !(word->lists & (FC_OPENER | FC_TALK)) && text_at(d, word->end, "- ");
}

/* Takes in a part that is typed with a space in place of the non-joiner: "می رود", "کتاب ها". */
static void join_spaced_parts(fc_draft *d) {
    fc_word *word = &d->words[d->count - 1], *before = word - (d->count > 1);
    if (before == word || before->kind != CASELESS || before->marks & IS_ENCLITIC) return;
    if (before->end + 1 != word->start || d->data[before->end] != ' ') return;
    if (word->end - before->start > FC_LONGEST_WORD) return;
    if (!(before->lists & FC_SPACED_PREFIX) &&
        !(word->lists & FC_SPACED_SUFFIX && !(before->lists & FC_OPENER)))
        return;
    set_end(d, before, word->end);
    d->count--;
}

static void split_enclitic(fc_draft *d) {
    const fc_word *word = &d->words[d->count - 1];
    const uint8_t *end = d->data + word->end;
    if (word->lists & FC_WHOLE || !(d->rules->enclitic_last_bytes >> (end[-1] & 63) & 1)) return;
    for (size_t i = 0; i < d->rules->enclitic_count; i++) {
        const fc_enclitic *e = &d->rules->enclitics[i];
        if (e->ending[e->length - 1] != end[-1] || word->end - word->start <= e->length) continue;
        if (memcmp(end - e->length, e->ending, e->length) || end[-e->tail - 1] == ' ') continue;
        size_t host = word->end - word->start - e->tail;
        if (e->needs_host && !(look_up(d->rules, key_of(d->data + word->start, host))->lists & FC_HOST))
            continue;
        split_last(d, word->end - e->tail)->marks = IS_ENCLITIC;
        return;
    }
}

/* "cannot", "5km" */
static void split_fused(fc_draft *d, const fc_word *word) {
    size_t at = word->end - word->tail;
    if (word->tail) {
        if (word->tail >= word->end - word->start || (d->data[at] & 0xC0) == 0x80) return;
        split_last(d, at)->marks = word->kind == CASELESS ? IS_ENCLITIC : 0;
    } else if (word->kind == DIGIT) {
        while (is_ascii_letter(d->data[at - 1])) at--;
        if (at < word->end && is_ascii_digit(d->data[at - 1]) && lists_of(d, at, word->end) & FC_UNIT)
            split_last(d, at);
    } else if (word->kind == CASELESS) {
        join_spaced_parts(d);
        split_enclitic(d);
    }
}

size_t fc_read_word(fc_draft *d, size_t start, fc_kind kind) {
    size_t limit = within(d, start, FC_LONGEST_WORD), at = letters_end(d, start, limit);
    size_t part = start, apostrophe = 0, earlier_apostrophe = 0, end;
    if (byte_at(d, at) != ' ') {
        if (is_one_of(byte_at(d, at), ".:@_+-") && (end = address_end(d, start, at))) {
            if (end <= limit) fc_add_word(d, start, end, OPAQUE);
            return end;
        }
        for (fc_character c; !is_white((c = character_at(d, at)).kind); part = at + c.size, at = end) {
            if (c.code == '_' && byte_at(d, at + 1) == '_' && c.size == 1) c.size++;
            if (at + c.size >= limit || !is_alphanumeric(character_at(d, at + c.size).kind)) break;
            end = letters_end(d, at + c.size, limit);
            if (end == at + c.size || !joins(d, start, part, at, c, end)) break;
            if (c.kind == APOSTROPHE || c.code == '`') earlier_apostrophe = apostrophe, apostrophe = at;
        }
        if (kind == CAPITAL && at == start + 1) at += text_at(d, at, "++") ? 2 : byte_at(d, at) == '#';
    }
    fc_word *word = fc_add_word(d, start, at, kind);
    size_t clitic = clitic_start(d, start, apostrophe, at);
    if (clitic) {
        size_t earlier = clitic_start(d, start, earlier_apostrophe, clitic);
        if (earlier) split_last(d, earlier);
        split_last(d, clitic);
    } else if (at < limit && d->data[at] == '.' && !text_at(d, at, "...") && is_abbreviated(d, word, part)) {
        uint32_t lists = word->lists;
        set_end(d, word, ++at);
        word->lists = lists & FC_LEADING_ABBREVIATION, word->marks |= IS_ABBREVIATED;
    } else if (at - start <= LONGEST_FALSE_START && at < limit && is_false_start(d, word)) {
        set_end(d, word, ++at);
    } else if (word->tail || kind >= CASELESS) {
        split_fused(d, word);
    }
    return at;
}
