/* A word's fields to numbers, for conllu.c. Each function has a path with no branch for the usual values. */
#ifndef FC_FIELDS_H
#define FC_FIELDS_H

#include "key.h"
#include "tags.h"

#define NOT_A_NUMBER UINT32_MAX

static uint32_t read_long_number(fc_text text) {
    uint32_t number = 0;
    if (!fc_length(text) || fc_length(text) > 9) return NOT_A_NUMBER;
    for (; text.start < text.end; text.start++) {
        if (*text.start < '0' || *text.start > '9') return NOT_A_NUMBER;
        number = 10 * number + (*text.start - '0');
    }
    return number;
}

FC_INLINE uint32_t read_number(fc_text text) {
    size_t extra = fc_length(text) - 1;
    uint32_t tens = text.start[0] - (uint32_t)'0', units = text.start[extra & 1] - (uint32_t)'0';
    if (FC_UNLIKELY(extra > 1 || tens > 9 || units > 9)) return read_long_number(text);
    return units + 10 * tens * (uint32_t)extra;
}

/* A corpus has a few hundred distinct runs of UPOS, XPOS and FEATS, and a few dozen labels. Each is read once, and
 * then recognised by its bytes. */
enum { TAG_WORDS = 10, TAG_SLOT_BITS = 11, LABEL_WORDS = 2, LABEL_SLOT_BITS = 10 };

typedef struct {
    uint64_t text[TAG_WORDS];
    fc_tags tags;
    uint32_t length; /* plus one, so that a zeroed slot matches nothing */
} known_tags;

typedef struct {
    uint64_t text[LABEL_WORDS];
    uint32_t label, length;
} known_label;

#define ONES 0xFFFFFFFFFFFFFFFF
static const uint64_t PREFIX_MASK[2 * TAG_WORDS] = {ONES, ONES, ONES, ONES, ONES, ONES, ONES, ONES, ONES, ONES};

/* Copies the text, padded with zeros, and returns a hash of it whose high bits are the good ones. */
FC_INLINE uint64_t pad_and_hash(fc_text text, uint64_t *words, int count) {
    const uint8_t *mask = (const uint8_t *)(PREFIX_MASK + TAG_WORDS) - fc_length(text);
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) sum += words[i] = fc_load(text.start + 8 * i) & fc_load(mask + 8 * i);
    return sum * 0x9E3779B97F4A7C15ULL;
}

FC_INLINE bool same_words(const uint64_t *a, const uint64_t *b, int count) {
    uint64_t difference = 0;
    for (int i = 0; i < count; i++) difference |= a[i] ^ b[i];
    return !difference;
}

/* The three fields must be neighbours in this order. */
FC_INLINE fc_tags recall_tags(known_tags *table, fc_text upos, fc_text xpos, fc_text feats) {
    fc_text all = {upos.start, feats.end};
    uint64_t words[TAG_WORDS];
    if (FC_UNLIKELY(fc_length(all) > sizeof words)) return fc_read_tags(upos, xpos, feats);
    known_tags *slot = table + (pad_and_hash(all, words, TAG_WORDS) >> (64 - TAG_SLOT_BITS));
    if (FC_UNLIKELY(!same_words(slot->text, words, TAG_WORDS) || slot->length != fc_length(all) + 1)) {
        pad_and_hash(all, slot->text, TAG_WORDS);
        slot->length = (uint32_t)fc_length(all) + 1;
        slot->tags = fc_read_tags(upos, xpos, feats);
    }
    return slot->tags;
}

FC_INLINE uint16_t recall_label(known_label *table, fc_text deprel) {
    uint64_t words[LABEL_WORDS];
    if (FC_UNLIKELY(fc_length(deprel) > sizeof words)) return fc_read_label(deprel);
    known_label *slot = table + (pad_and_hash(deprel, words, LABEL_WORDS) >> (64 - LABEL_SLOT_BITS));
    if (FC_UNLIKELY(!same_words(slot->text, words, LABEL_WORDS) || slot->length != fc_length(deprel) + 1)) {
        pad_and_hash(deprel, slot->text, LABEL_WORDS);
        slot->length = (uint32_t)fc_length(deprel) + 1;
        slot->label = fc_read_label(deprel);
    }
    return (uint16_t)slot->label;
}

typedef struct {
    uint16_t flags;
    uint8_t ner;
    bool annotated;
} misc_values;

/* "B-PERSON" in any of the BIO, BIOES and BILOU schemes, a bare "PERSON", or NameTag's "PER_3". */
static void read_name(fc_text label, uint8_t previous, misc_values *values) {
    bool opens = false;
    if (fc_length(label) > 2 && label.start[1] == '-') {
        opens = *label.start == 'B' || *label.start == 'S' || *label.start == 'U';
        label.start += 2;
    }
    values->ner = fc_read_name_class(fc_take_until(&label, '_'));
    if (values->ner && (opens || values->ner != previous)) values->flags |= FLAG_NAME_START;
}

static misc_values read_misc_items(fc_text misc, uint8_t previous_ner) {
    misc_values values = {0};
    for (misc = fc_trim(misc); fc_length(misc);) {
        fc_text item = fc_take_until(&misc, '|');
        if (fc_equals(item, "SpaceAfter=No"))
            values.flags |= FLAG_NO_SPACE;
        else if (fc_equals(item, "Ezafe=Yes"))
            values.flags |= FLAG_EZAFE;
        else if (fc_take(&item, "NER=") || fc_take(&item, "NE=") || fc_take(&item, "ner="))
            read_name(item, previous_ner, &values);
        else
            values.annotated |= fc_is_coreference(item);
    }
    return values;
}

FC_INLINE misc_values read_misc(fc_text misc, uint8_t previous_ner) {
    const uint8_t *usual = (const uint8_t *)"SpaceAfter=No";
    uint64_t difference = (fc_load(misc.start) ^ fc_load(usual)) | (fc_load(misc.start + 5) ^ fc_load(usual + 5)) |
                          (fc_length(misc) ^ 13);
    /* One test for both usual values, since which of the two comes next cannot be predicted. */
    if (FC_UNLIKELY(difference & (0 - (uint64_t)(fc_length(misc) > 2)))) return read_misc_items(misc, previous_ner);
    return (misc_values){.flags = (uint16_t)(!difference * FLAG_NO_SPACE)};
}

#endif
