/* How a problem holds its instances. The harness passes them on, and never looks inside. */
#ifndef BENCH_PROBLEM_INSTANCES_H
#define BENCH_PROBLEM_INSTANCES_H

#include <jansson.h>

#include "bench/support/scan.h"
#include "support/digest.h"

typedef void instance_data;  /* one instance */
typedef void instance_store; /* those of an experiment, packed as the problem likes */

/* Room to unpack an instance, or one of its texts. */
typedef union {
    unsigned char bytes[10 << 10];
    max_align_t alignment;
} instance_buffer;

typedef struct {
    char text[128];
} instance_name_buffer;

/* What can be had without unpacking. */
typedef struct {
    const char *family; /* the store's, or NULL */
    double expected;    /* the answer that came with it, or NO_ANSWER */
    double size;        /* in any unit: small instances are shown first */
    uint32_t fold;      /* of a cross-validation that came with it, from 1; or 0 */
} instance_facts;

enum {
    MOST_FEATURE_STEPS = 64,
};

typedef enum {
    ATTRIBUTE_WORD,
    ATTRIBUTE_COUNT,   /* many values are grouped by powers of two */
    ATTRIBUTE_FEATURE, /* any number */
} attribute_kind;

/* Something that is known of each instance before it is solved. */
typedef struct {
    const char *name; /* NULL past the last */
    attribute_kind kind;
    bool computed; /* a number that is dear to get, so ask only where the user did */
} attribute_info;

typedef struct {
    const char *word; /* the store's, or NULL */
    double number;    /* or NAN */
} attribute_value;

typedef struct {
    instance_data *(*copy)(const instance_data *instance, hdx_error *error);
    void (*free)(instance_data *instance);
    const char *(*name)(const instance_data *instance); /* its id, or NULL */
    double (*expected)(const instance_data *instance);
    /* Of its content. The store may know some of the work already. */
    hdx_digest (*digest)(const instance_store *store, const instance_data *instance);
    /* Of whatever came with it that answers are held against. */
    uint64_t (*answer_digest)(const instance_data *instance);

    size_t store_size; /* a store starts as so many zeros */
    bool (*add)(instance_store *store, const instance_data *instance, hdx_error *error);
    /* May be NULL. Saves memory where the other store holds the same; add to neither after. */
    void (*share)(instance_store *store, const instance_store *other);
    void (*clear)(instance_store *store);

    /* What these give lasts as long as both the store and the buffer. */
    const instance_data *(*at)(const instance_store *store, size_t index, instance_buffer *buffer);
    /* NULL if it has none. */
    const char *(*id)(const instance_store *store, size_t index, instance_name_buffer *buffer);
    /* May be NULL, or give it. How a generator made the instance: the text of a JSON object. */
    const char *(*origin)(const instance_store *store, size_t index, instance_buffer *buffer);
    instance_facts (*facts)(const instance_store *store, size_t index);
    hdx_digest (*digest_at)(const instance_store *store, size_t index);
    attribute_info (*attribute_at)(const instance_store *store, size_t which);
    attribute_value (*attribute_of)(const instance_store *store, size_t index, size_t which);
    /* Where the problem has feature_steps(): what one took on the instance, or 0 if unknown. */
    double (*step_seconds)(const instance_store *store, size_t index, size_t step);

    /* Their lines in a results file. A failed write stays in the stream's error flag. */
    size_t (*count)(const instance_store *store);
    bool (*write_lines)(FILE *out, const instance_store *store, hdx_error *error);
    /* Declines a line of another type. */
    scan_result (*read_line)(instance_store *store, const char *type, const json_t *line,
                             hdx_error *error);
    /* May be NULL. The same for a line as write_lines() lays it out, from `at` to `end`. */
    scan_result (*scan_line)(instance_store *store, char *at, const char *end, hdx_error *error);
} instance_format;

#endif
