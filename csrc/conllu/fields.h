/* A word's fields to numbers, for conllu.c. Each function has a path with no branch for the usual values. */
#ifndef FC_FIELDS_H
#define FC_FIELDS_H

#include "conllu/lines.h"
#include "words/key.h"
#include "words/tags.h"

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

/* A corpus has a few hundred distinct runs of UPOS, XPOS and FEATS, and a few dozen labels. Each is read
 * once, and then recognised by its bytes. These include the tab that follows, so no text is all zeros or
 * another's prefix. */
enum { TAG_LANES = FC_MAX_PREFIX / 16, SLOT_BITS = 11 };

typedef struct {
    fc_lanes tag_texts[1 << SLOT_BITS][TAG_LANES], label_texts[1 << SLOT_BITS][1];
    fc_tags tags[1 << SLOT_BITS];
    uint16_t labels[1 << SLOT_BITS];
} memory;

/* Puts a text in its slot of a table of texts `count` lanes long, and says whether it was there already. */
FC_INLINE bool remember(fc_lanes *texts, size_t count, fc_text text, size_t *slot) {
    fc_lanes lanes[TAG_LANES], sum = fc_both(0), difference = fc_both(0);
    for (size_t i = 0; i < count; i++) {
        lanes[i] = fc_padded_lanes(text.start, fc_length(text) + 1, 16 * i);
        sum = fc_add(sum, lanes[i]);
    }
    *slot = (fc_low(sum) + fc_high(sum)) * 0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS);
    texts += *slot * count;
    for (size_t i = 0; i < count; i++) difference = fc_or(difference, fc_xor(lanes[i], texts[i]));
    if (!FC_UNLIKELY(!fc_is_zero(difference))) return true;
    for (size_t i = 0; i < count; i++) texts[i] = lanes[i];
    return false;
}

static fc_tags read_tag_run(fc_text run) {
    fc_text upos = fc_take_until(&run, '\t'), xpos = fc_take_until(&run, '\t');
    return fc_read_tags(upos, xpos, run);
}

FC_INLINE fc_tags recall_tags(memory *known, fc_text run) {
    size_t slot;
    if (FC_UNLIKELY(fc_length(run) >= sizeof *known->tag_texts)) return read_tag_run(run);
    if (!remember((fc_lanes *)known->tag_texts, TAG_LANES, run, &slot)) known->tags[slot] = read_tag_run(run);
    return known->tags[slot];
}

FC_INLINE uint16_t recall_label(memory *known, fc_text deprel) {
    size_t slot;
    if (FC_UNLIKELY(fc_length(deprel) >= sizeof *known->label_texts)) return fc_read_label(deprel);
    if (!remember((fc_lanes *)known->label_texts, 1, deprel, &slot))
        known->labels[slot] = fc_read_label(deprel);
    return known->labels[slot];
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
        else if (fc_equals(item, "NewPar=Yes"))
            values.flags |= FLAG_PARAGRAPH;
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
    uint64_t difference = (fc_load(misc.start) ^ fc_load(usual)) |
                          (fc_load(misc.start + 5) ^ fc_load(usual + 5)) | (fc_length(misc) ^ 13);
    /* One test for both usual values, since which of the two comes next cannot be predicted. */
    if (FC_UNLIKELY(difference & (0 - (uint64_t)(fc_length(misc) > 2))))
        return read_misc_items(misc, previous_ner);
    return (misc_values){.flags = (uint16_t)(!difference * FLAG_NO_SPACE)};
}

#endif
