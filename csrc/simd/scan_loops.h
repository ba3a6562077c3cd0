/* The scanner's loops. scan.c includes this once for each instruction set, with TARGET, FOR_ISA and:
 *   in_range(chunk, low, high)    a bit for each of 64 bytes that lies in the range
 *   lowest(bits)                  the lowest set bit's index; anything for 0
 *   spread(bits, base, out)       writes base + each set bit's index, and may write up to 8 entries more */

TARGET FC_INLINE masks FOR_ISA(classify)(const uint8_t *chunk) {
    uint64_t feeds = FOR_ISA(in_range)(chunk, '\n', '\n');
    return (masks){feeds, feeds | FOR_ISA(in_range)(chunk, '\t', '\t'), FOR_ISA(in_range)(chunk, 0x80, 0xFF)};
}

TARGET static void FOR_ISA(index)(const uint8_t *data, size_t start, size_t end, size_t size,
                                  fc_index *index) {
    uint32_t *separator = index->separators, *newline = index->newlines;
    size_t checked = start;
    bool is_utf8 = true;
    /* Each chunk is classified a turn ahead, so that its masks are ready when their bits are wanted. */
    masks next = FOR_ISA(classify)(data + start);
    for (size_t at = start; at < end; at += 64) {
        const uint8_t *chunk = data + at;
        uint64_t inside = bits_below(end - at);
        uint64_t feeds = next.feeds & inside, both = next.separators & inside, high = next.high & inside;
        next = FOR_ISA(classify)(chunk + 64);

        FOR_ISA(spread)(both, (uint32_t)at, separator);
        separator += count_bits(both);

        /* Three at a time, needed or not: a loop of exact length would be mispredicted in most chunks. */
        uint32_t *out = newline;
        newline += count_bits(feeds);
        do {
            for (int i = 0; i < 3; i++, feeds &= feeds - 1) *out++ = (uint32_t)at + FOR_ISA(lowest)(feeds);
        } while (feeds);

        if (FC_UNLIKELY(high)) {
            /* Two-byte characters, which is most of Persian, are checked in bulk; the rest are decoded. */
            uint64_t leads = FOR_ISA(in_range)(chunk, 0xC2, 0xDF);
            uint64_t pairs = leads & (FOR_ISA(in_range)(chunk, 0x80, 0xBF) & inside) >> 1;
            for (high &= ~(pairs | pairs << 1); high; high &= high - 1) {
                size_t lead = at + FOR_ISA(lowest)(high);
                uint32_t code;
                if (lead < checked) continue;
                checked = lead + fc_decode(data + lead, size - lead, &code);
                is_utf8 &= checked > lead;
            }
        }
    }
    index->separator_count = (size_t)(separator - index->separators);
    index->newline_count = (size_t)(newline - index->newlines);
    index->is_utf8 = is_utf8;
}

TARGET static size_t FOR_ISA(skip_numbered)(const uint8_t *data, size_t start, size_t end, fc_tally *tally) {
    uint64_t opens_line = 1, inside_id = 0; /* what the chunk before says of this one's first byte */
    fc_tally sum = *tally;
    for (size_t at = start; at < end; at += 64) {
        const uint8_t *chunk = data + at;
        uint64_t inside = bits_below(end - at);
        uint64_t feeds = FOR_ISA(in_range)(chunk, '\n', '\n');
        uint64_t digits = FOR_ISA(in_range)(chunk, '0', '9');
        uint64_t starts = (feeds << 1 | opens_line) & inside;
        /* Adding a bit at the foot of a run of digits carries it to the byte after the run. */
        uint64_t carried = digits + (starts | inside_id);
        uint64_t words = carried & ~digits & FOR_ISA(in_range)(chunk, '\t', '\t') & inside;
        uint64_t others = starts & ~digits;
        if (others) {
            size_t stop = FOR_ISA(lowest)(others);
            tally->lines = sum.lines + count_bits(starts & bits_below(stop));
            tally->words = sum.words + count_bits(words & bits_below(stop));
            return at + stop;
        }
        sum.lines += count_bits(starts);
        sum.words += count_bits(words);
        opens_line = feeds >> 63;
        inside_id = carried < digits;
    }
    *tally = sum;
    return end;
}

#undef TARGET
#undef FOR_ISA
