#include "text/characters.h"

#include "text/tokeniser.h"
#include "words/key.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FIVE(kind) kind, kind, kind, kind, kind

const uint8_t FC_ASCII_KINDS[128] = {
    FIVE(BLANK), FIVE(BLANK), LINE_BREAK, BLANK, BLANK, LINE_BREAK, FIVE(BLANK), FIVE(BLANK), FIVE(BLANK),
    BLANK, BLANK, BLANK, BLANK, EXCLAMATION, QUOTE, SYMBOL, SYMBOL, SYMBOL, SYMBOL, APOSTROPHE, OPEN_BRACKET,
    CLOSE_BRACKET, SYMBOL, SYMBOL, COMMA, HYPHEN, STOP, SYMBOL, FIVE(DIGIT), FIVE(DIGIT), COLON, SEMICOLON,
    SYMBOL, SYMBOL, SYMBOL, QUESTION, SYMBOL, FIVE(CAPITAL), FIVE(CAPITAL), FIVE(CAPITAL), FIVE(CAPITAL),
    FIVE(CAPITAL), CAPITAL, OPEN_BRACKET, SYMBOL, CLOSE_BRACKET, SYMBOL, SYMBOL, OPEN_QUOTE, FIVE(SMALL),
    FIVE(SMALL), FIVE(SMALL), FIVE(SMALL), FIVE(SMALL), SMALL, OPEN_BRACKET, SYMBOL, CLOSE_BRACKET, SYMBOL,
    BLANK,
};

/* Each kind holds from its code point up to the next one's. SMALL stands for a letter of either case. */
static const struct {
    uint32_t first;
    uint8_t kind;
} RANGES[] = {
    {0x80, BLANK}, {0x85, LINE_BREAK}, {0x86, BLANK}, {0xA1, OPEN_BRACKET}, {0xA2, SYMBOL}, {0xAA, SMALL},
    {0xAB, OPEN_QUOTE}, {0xAC, SYMBOL}, {0xAD, JOINER}, {0xAE, SYMBOL}, {0xB5, SMALL}, {0xB6, SYMBOL},
    {0xB7, BULLET}, {0xB8, SYMBOL}, {0xBA, SMALL}, {0xBB, CLOSE_QUOTE}, {0xBC, DIGIT}, {0xBF, OPEN_BRACKET},
    {0xC0, SMALL}, {0xD7, SYMBOL}, {0xD8, SMALL}, {0xF7, SYMBOL}, {0xF8, SMALL}, {0x589, STOP},
    {0x58A, CASELESS}, {0x600, SYMBOL}, {0x60C, COMMA}, {0x60D, SYMBOL}, {0x610, JOINER}, {0x61B, SEMICOLON},
    {0x61C, BLANK}, {0x61D, SYMBOL}, {0x61F, QUESTION}, {0x620, CASELESS}, {0x64B, JOINER}, {0x660, DIGIT},
    {0x66A, SYMBOL}, {0x66E, CASELESS}, {0x6D4, STOP}, {0x6D5, CASELESS}, {0x6F0, DIGIT}, {0x6FA, CASELESS},
    {0x964, STOP}, {0x966, DIGIT}, {0x970, CASELESS}, {0x1680, BLANK}, {0x1681, CASELESS}, {0x1E00, SMALL},
    {0x2000, BLANK}, {0x200C, JOINER}, {0x2010, HYPHEN}, {0x2012, DASH}, {0x2016, SYMBOL},
    {0x2018, OPEN_QUOTE}, {0x2019, APOSTROPHE}, {0x201A, OPEN_QUOTE}, {0x201D, CLOSE_QUOTE},
    {0x201E, OPEN_QUOTE}, {0x2020, SYMBOL}, {0x2022, BULLET}, {0x2024, SYMBOL}, {0x2026, ELLIPSIS},
    {0x2027, SYMBOL}, {0x2028, LINE_BREAK}, {0x202A, BLANK}, {0x2030, SYMBOL}, {0x2039, OPEN_QUOTE},
    {0x203A, CLOSE_QUOTE}, {0x203B, SYMBOL}, {0x203C, EXCLAMATION}, {0x203E, SYMBOL}, {0x2047, QUESTION},
    {0x204A, SYMBOL}, {0x205F, BLANK}, {0x2070, SYMBOL}, {0x2080, DIGIT}, {0x208A, SYMBOL}, {0x20D0, EMOJI},
    {0x2100, SYMBOL}, {0x2150, DIGIT}, {0x2190, SYMBOL}, {0x231A, EMOJI}, {0x231C, SYMBOL}, {0x23E9, EMOJI},
    {0x2400, SYMBOL}, {0x2500, BLANK}, {0x25A0, BULLET}, {0x2600, EMOJI}, {0x266D, SYMBOL}, {0x2670, EMOJI},
    {0x27C0, SYMBOL}, {0x2B00, EMOJI}, {0x2C00, CASELESS}, {0x2E00, SYMBOL}, {0x2E80, CASELESS},
    {0x3000, BLANK}, {0x3001, COMMA}, {0x3002, STOP}, {0x3003, SYMBOL}, {0x3005, CASELESS}, {0x3008, SYMBOL},
    {0x3021, CASELESS}, {0xE000, BULLET}, {0xF900, CASELESS}, {0xFB00, SMALL}, {0xFB07, CASELESS},
    {0xFD3E, SYMBOL}, {0xFD40, CASELESS}, {0xFE00, EMOJI}, {0xFE10, SYMBOL}, {0xFE70, CASELESS},
    {0xFEFF, BLANK}, {0xFF01, EXCLAMATION}, {0xFF02, SYMBOL}, {0xFF08, OPEN_BRACKET}, {0xFF09, CLOSE_BRACKET},
    {0xFF0A, SYMBOL}, {0xFF0C, COMMA}, {0xFF0D, SYMBOL}, {0xFF10, DIGIT}, {0xFF1A, COLON}, {0xFF1B, SYMBOL},
    {0xFF1F, QUESTION}, {0xFF20, CASELESS}, {0xFFE0, SYMBOL}, {0xFFF0, BLANK}, {0xFFFD, SYMBOL},
    {0xFFFE, BLANK}, {0x10000, CASELESS}, {0x1F000, EMOJI}, {0x1FC00, CASELESS}, {0xE0000, EMOJI},
};

static const struct {
    const char *name;
    uint32_t code;
} ENTITIES[] = {
    {"amp;", '&'}, {"nbsp;", 0xA0}, {"quot;", '"'}, {"apos;", '\''}, {"lt;", '<'}, {"gt;", '>'},
    {"lsquo;", 0x2018}, {"rsquo;", 0x2019}, {"ldquo;", 0x201C}, {"rdquo;", 0x201D}, {"bdquo;", 0x201E},
    {"laquo;", 0xAB}, {"raquo;", 0xBB}, {"ndash;", 0x2013}, {"mdash;", 0x2014}, {"hellip;", 0x2026},
    {"ensp;", 0x2002}, {"emsp;", 0x2003}, {"thinsp;", 0x2009}, {"zwnj;", 0x200C}, {"zwj;", 0x200D},
    {"lrm;", 0x200E}, {"rlm;", 0x200F}, {"shy;", 0xAD}, {"bull;", 0x2022}, {"middot;", 0xB7},
};

/* The names of Latin letters, after their first character: &eacute; &AElig; */
static const char *const ACCENTS[] = {"acute;", "grave;", "circ;", "uml;",  "tilde;", "cedil;",
                                      "ring;",  "slash;", "caron;", "elig;", "zlig;"};

/* HTML reads the references from 128 to 159 as Windows-1252. */
static const uint16_t WINDOWS_MARKS[32] = {
    [0] = 0x20AC,  [5] = 0x2026,  [17] = 0x2018, [18] = 0x2019, [19] = 0x201C,
    [20] = 0x201D, [21] = 0x2022, [22] = 0x2013, [23] = 0x2014, [25] = 0x2122,
};

enum { LONGEST_ENTITY = 12, ANY_CAPITAL = 0xC9, ANY_SMALL = 0xE9, ANY_SYMBOL = 0xA4 };

static uint8_t kind_of(uint32_t code) {
    if (code < 0x80) return FC_ASCII_KINDS[code];
    if ((code >= 0x620 && code < 0x64B) || (code >= 0x66E && code < 0x6D4))
        return CASELESS; /* the usual Persian */
    size_t low = 0;
    for (size_t count = COUNT(RANGES); count > 1; count -= count / 2)
        if (RANGES[low + count / 2].first <= code) low += count / 2;
    return RANGES[low].kind == SMALL && (fc_lowercase(code) != code || code == 0x130) ? CAPITAL
                                                                                      : RANGES[low].kind;
}

static uint32_t numbered_entity(const uint8_t *digits, const uint8_t *end) {
    uint32_t base = (*digits | 32) == 'x' ? 16 : 10, code = 0;
    for (digits += base == 16; digits < end; digits++) {
        uint32_t digit = is_ascii_digit(*digits) ? *digits - (uint32_t)'0' : (*digits | 32u) - 'a' + 10;
        if (digit >= base || (code = code * base + digit) > 0x10FFFF) return 0;
    }
    return code - 128 < 32 && WINDOWS_MARKS[code - 128] ? WINDOWS_MARKS[code - 128] : code;
}

static fc_character read_entity(const uint8_t *at, size_t left) {
    const fc_character ampersand = {'&', 1, SYMBOL};
    size_t size = 1 + (left > 1 && at[1] == '#');
    while (size < left && size < LONGEST_ENTITY && is_ascii_alphanumeric(at[size])) size++;
    if (size < 3 || size >= left || at[size++] != ';') return ampersand;
    uint32_t code = at[1] == '#' ? numbered_entity(at + 2, at + size - 1) : 0;
    for (size_t i = 0; !code && i < COUNT(ENTITIES); i++)
        if (opens_with(at, 1, size, ENTITIES[i].name)) code = ENTITIES[i].code;
    for (size_t i = 0; !code && i < COUNT(ACCENTS); i++)
        if (opens_with(at, 2, size, ACCENTS[i])) code = is_ascii_capital(at[1]) ? ANY_CAPITAL : ANY_SMALL;
    if (!code && FC_ASCII_KINDS[at[1]] == SMALL) code = ANY_SYMBOL;
    if (!code) return ampersand;
    uint8_t kind = kind_of(code);
    return (fc_character){code, (uint8_t)size, kind == LINE_BREAK ? (uint8_t)BLANK : kind};
}

/* -LRB-, -RSB- and so on: left or right, and round, square or curly. */
static fc_character read_treebank_escape(const uint8_t *at, size_t left) {
    if (left < 5 || at[4] != '-' || at[3] != 'B' || !is_one_of(at[1], "LR") || !is_one_of(at[2], "RSC"))
        return (fc_character){'-', 1, HYPHEN};
    uint8_t bracket = (uint8_t)(at[2] == 'R' ? "()" : at[2] == 'S' ? "[]" : "{}")[at[1] == 'R'];
    return (fc_character){bracket, 5, FC_ASCII_KINDS[bracket]};
}

fc_character fc_read_rare_character(const uint8_t *at, size_t left) {
    if (*at == '&') return read_entity(at, left);
    if (*at == '-') return read_treebank_escape(at, left);
    uint32_t code;
    size_t size = *at < 0xF8 ? fc_decode(at, left, &code) : 0;
    return size ? (fc_character){code, (uint8_t)size, kind_of(code)} : (fc_character){0, 1, BLANK};
}

size_t fc_plain_spelling(const uint8_t *form, size_t length, uint8_t *out) {
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        fc_character c = fc_read_character(form, at, length);
        if (c.code != ' ') written += fc_encode(c.kind == APOSTROPHE ? '\'' : c.code, out + written);
        at += c.size;
    }
    return written;
}
