/* Data that tells PEs and places apart. It repeats, so that a gigabyte is written and checked at memory's speed. */

enum { PERIOD = 251, BLANK = 0xff, MARGIN = 64 };
typedef enum { BYTE, INT, FLOAT, DOUBLE } Type;
static const size_t WIDTH[] = {[BYTE] = 1, [INT] = sizeof(int), [FLOAT] = sizeof(float), [DOUBLE] = sizeof(double)};
typedef struct {
    int values[PERIOD];
} Pattern;

/* What a PE's source holds from an element on. */
static Pattern pattern(int pe, size_t first) {
    Pattern made;
    for (size_t i = 0; i < PERIOD; i++) made.values[i] = ((first + i) * 7 + pe * 13) % PERIOD;
    return made;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static void fill(void *to, size_t size, Type type, Pattern with) {
    size_t head = least(size, PERIOD * WIDTH[type]);
    for (size_t i = 0; i < head / WIDTH[type]; i++) {
        if (type == BYTE) ((unsigned char *)to)[i] = with.values[i];
        if (type == INT) ((int *)to)[i] = with.values[i];
        if (type == FLOAT) ((float *)to)[i] = with.values[i];
        if (type == DOUBLE) ((double *)to)[i] = with.values[i];
    }
    for (size_t done = head; done < size; done *= 2) memcpy((char *)to + done, to, least(done, size - done));
}

static bool holds(const char *data, size_t size, Type type, Pattern wanted) {
    void *period = malloc(PERIOD * WIDTH[type]);
    size_t head = least(size, PERIOD * WIDTH[type]);
    fill(period, head, type, wanted);
    bool same = !memcmp(data, period, head) && !memcmp(data, data + head, size - head);
    free(period);
    return same;
}

/* Also blanks a margin behind the bytes, in which an overrun shows. */
static void blank(char *data, size_t size) { memset(data, BLANK, size + MARGIN); }

static bool is_blank(const char *data, size_t size) {
    return (unsigned char)*data == BLANK && !memcmp(data, data + 1, size - 1);
}
