// sources: csrc/text/blocks.c csrc/text/characters.c csrc/text/cues.c csrc/text/labels.c csrc/text/markup.c csrc/text/paragraphs.c csrc/text/pieces.c csrc/text/punctuation.c csrc/text/sentences.c csrc/text/speakers.c csrc/text/splits.c csrc/text/tags.c csrc/text/tokeniser.c csrc/text/words.c
/* The tokeniser on any bytes, plain or as prose: words are clean, ordered slices of the text, sentences have a
 * bounded length, and nothing depends on the bytes around the text. Nor does more data move a cut. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "text/splits.h"
#include "text/tokeniser.h"
#include "words/key.h"
#include "words/tags.h"

enum { SLOTS = 128, MARGIN = 8 };

static const struct {
    const char *word;
    uint32_t lists, tail;
} LISTED[] = {
    {"etc", FC_ABBREVIATION, 0},
    {"mr", FC_LEADING_ABBREVIATION, 0},
    {"p", FC_NUMBER_ABBREVIATION, 0},
    {"'s", FC_CLITIC, 0},
    {"n't", FC_CLITIC, 0},
    {"'em", FC_ELISION, 0},
    {"e", FC_HYPHEN_PREFIX, 0},
    {"pm", FC_UNIT, 0},
    {"it", FC_DOMAIN | FC_OPENER | FC_SURE_OPENER, 0},
    {"a", FC_OPENER | FC_CONNECTIVE, 0},
    {"said", FC_SPEECH_VERB, 0},
    {"n", FC_ASIDE, 0},
    {"to", FC_NOT_SPEAKER, 0},
    {"i", FC_TALK | FC_OPENER, 0},
    {"dr", FC_TITLE, 0},
    {"im", 0, 1},
    {"مرا", 0, 4},
    {"می", FC_SPACED_PREFIX, 0},
    {"ها", FC_SPACED_SUFFIX, 0},
    {"دل", FC_HOST, 0},
    {"خودش", FC_WHOLE, 0},
};
static const fc_enclitic ENCLITICS[] = {{"هایش", 8, 2, 0}, {"ش", 2, 2, 1}};

static fc_token_rules make_rules(fc_listed_word *slots) {
    for (size_t i = 0; i < sizeof LISTED / sizeof *LISTED; i++) {
        uint64_t key = fc_key((const uint8_t *)LISTED[i].word, strlen(LISTED[i].word)), slot = key % SLOTS;
        while (slots[slot].key) slot = (slot + 1) % SLOTS;
        slots[slot] = (fc_listed_word){key, LISTED[i].lists, LISTED[i].tail};
    }
    return (fc_token_rules){slots, SLOTS - 1, ENCLITICS, 2, ~(uint64_t)0};
}

static void check_clean(const uint8_t *text, size_t start, size_t end) {
    assert(start < end && text[start] != ' ' && text[end - 1] != ' ');
    for (size_t at = start, size; at < end; at += size) {
        uint32_t code;
        size = fc_decode(text + at, end - at, &code);
        assert(size && code >= ' ' && (code < 0x7F || code > 0xA0) && code != 0x2028 && code != 0x2029);
    }
}

static void check(const uint8_t *text, size_t size, const fc_tokens *found) {
    for (size_t i = 0; i < found->token_count; i++) {
        fc_token token = found->tokens[i];
        size_t length = token.end - token.start;
        uint8_t plain[FC_LONGEST_WORD + 8];
        assert(token.end <= size && length <= sizeof plain &&
               (!i || found->tokens[i - 1].end <= token.start));
        check_clean(text, token.start, token.end);
        assert(token.key == fc_key(text + token.start, length));
        assert(fc_plain_spelling(text + token.start, length, plain) <= length);
        assert(!(token.flags & FLAG_JOINED) || found->tokens[i - 1].end == token.start);
    }
    assert(!found->token_count || (found->sentence_count && !found->sentences[0].first_token));
    assert(!found->token_count || found->tokens[0].flags & FLAG_PARAGRAPH);
    for (size_t i = 0; i < found->sentence_count; i++) {
        fc_text_sentence s = found->sentences[i];
        size_t end = i + 1 < found->sentence_count ? found->sentences[i + 1].first_token : found->token_count;
        assert(s.first_token < end && end - s.first_token <= FC_LONGEST_SENTENCE);
        assert(!(found->tokens[s.first_token].flags & FLAG_JOINED));
        for (size_t word = s.first_token + 1; word < end; word++)
            assert(!(found->tokens[word].flags & FLAG_PARAGRAPH));
        if (s.speaker_start != s.speaker_end) check_clean(text, s.speaker_start, s.speaker_end);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fc_listed_word slots[SLOTS] = {{0}};
    fc_token_rules rules = make_rules(slots);
    uint8_t *plain = calloc(size + FC_TEXT_PADDING, 1), *framed = malloc(MARGIN + size + FC_TEXT_PADDING);
    memset(framed, size % 2 ? 'e' : '>', MARGIN + size + FC_TEXT_PADDING);
    memcpy(plain, data, size);
    memcpy(framed + MARGIN, data, size);

    for (int is_prose = 0; is_prose <= 1; is_prose++) {
        fc_tokens a = {0}, b = {0};
        assert(fc_tokenise(&rules, plain, 0, (uint32_t)size, is_prose, 1, &a));
        assert(fc_tokenise(&rules, framed, MARGIN, (uint32_t)(MARGIN + size), is_prose, 1, &b));
        check(plain, size, &a);
        assert(a.token_count == b.token_count && a.sentence_count == b.sentence_count);
        for (size_t i = 0; i < a.token_count; i++)
            assert(a.tokens[i].end + MARGIN == b.tokens[i].end && a.tokens[i].flags == b.tokens[i].flags);
        fc_free_tokens(&a);
        fc_free_tokens(&b);
    }
    size_t early = fc_find_text_cut(data, size / 2, size / 8), cut = fc_find_text_cut(data, size, size / 8);
    assert((!early || early == cut) && (!cut || (cut >= size / 8 && cut < size)));
    for (size_t at = 0, split; (split = fc_next_split(data, at, size)) < size; at = split + 1)
        assert(split >= at);

    free(plain);
    free(framed);
    return 0;
}
