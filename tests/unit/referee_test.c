#include "tests/support/testing.h"

#include "bench/run/referee.h"
#include "support/array.h"

#define NONE HDX_ANSWER_UNKNOWN
#define BUILT_IN(answer)                                                                           \
    {                                                                                              \
        answer, true, true                                                                         \
    }
#define PLUG_IN(answer)                                                                            \
    {                                                                                              \
        answer, true, false                                                                        \
    }
#define EXTERNAL(answer)                                                                           \
    {                                                                                              \
        answer, false, false                                                                       \
    }
#define SILENT EXTERNAL(NONE)

typedef struct {
    claim claims[3];
    int64_t expected;
    int64_t reference;
    const char *wrong;     /* an x for each claim that is refuted */
    const char *consulted; /* q for a quick call, p for the plain reference */
    bool disputed;
    bool expected_refuted;
} example;

static const example examples[] = {
    {{BUILT_IN(4), EXTERNAL(4), SILENT}, NONE, 4, "...", "", false, false},
    {{SILENT, SILENT, SILENT}, 4, 4, "...", "", false, false},
    /* A replay needs no reference, and beats any majority. */
    {{EXTERNAL(6), EXTERNAL(-1), BUILT_IN(4)}, NONE, 4, "xx.", "", false, false},
    {{BUILT_IN(6), BUILT_IN(6), PLUG_IN(4)}, NONE, 6, "xx.", "qp", false, false},
    {{BUILT_IN(-1), PLUG_IN(4), SILENT}, NONE, NONE, "x..", "q", false, false},
    /* A claim to do better than a replay goes to the reference. */
    {{EXTERNAL(2), EXTERNAL(2), BUILT_IN(4)}, NONE, 4, "xx.", "p", false, false},
    {{EXTERNAL(2), BUILT_IN(4), BUILT_IN(4)}, NONE, 2, ".xx", "p", false, false},
    {{EXTERNAL(2), EXTERNAL(4), EXTERNAL(4)}, NONE, NONE, "...", "p", true, false},
    {{EXTERNAL(2), EXTERNAL(6), BUILT_IN(4)}, NONE, NONE, ".x.", "p", true, false},
    /* Strangers that agree are still checked. */
    {{EXTERNAL(4), PLUG_IN(4), SILENT}, NONE, 4, "...", "q", false, false},
    {{EXTERNAL(6), PLUG_IN(6), SILENT}, NONE, 4, "xx.", "qp", false, false},
    /* Expected answers. */
    {{EXTERNAL(4), SILENT, SILENT}, 4, 4, "...", "", false, false},
    {{EXTERNAL(2), BUILT_IN(4), SILENT}, 4, 4, "x..", "", false, false},
    {{EXTERNAL(2), SILENT, SILENT}, 4, NONE, "x..", "p", false, false},
    {{BUILT_IN(4), SILENT, SILENT}, 2, 4, "...", "p", false, true},
    {{BUILT_IN(4), EXTERNAL(6), SILENT}, 6, NONE, ".x.", "p", false, true},
};

typedef struct {
    int64_t answer;
    char calls[8];
    size_t call_count;
} reference;

static bool consult(void *data, bool quick, int64_t *answer, hdx_error *error)
{
    (void)error;
    reference *asked = data;
    asked->calls[asked->call_count++] = quick ? 'q' : 'p';
    *answer = asked->answer;
    return true;
}

static void evidence_decides(void **state)
{
    (void)state;
    for (size_t i = 0; i < HDX_COUNT_OF(examples); i++) {
        const example *given = &examples[i];
        reference asked = {.answer = given->reference};
        ruling ruled;
        hdx_error error;
        REQUIRE(referee_rule(given->claims, 3, given->expected, consult, &asked, &ruled, &error));
        char wrong[4] = "";
        for (size_t j = 0; j < 3; j++)
            wrong[j] = ruling_refutes(&ruled, given->claims[j].answer) ? 'x' : '.';
        if (strcmp(wrong, given->wrong) != 0 || strcmp(asked.calls, given->consulted) != 0 ||
            ruled.disputed != given->disputed || ruled.expected_refuted != given->expected_refuted)
            fail_msg("example %zu: wrong '%s', consulted '%s', disputed %d, expected refuted %d", i,
                     wrong, asked.calls, ruled.disputed, ruled.expected_refuted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(evidence_decides)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
