/* Follows scripts through generated C, as running.rs describes. */

#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TREE_DECLARATIONS_ONLY
#include "tree.c"

/* The replies that are not used start at fields[used]. */
static char *fields[20000];
static size_t count, used;

static const char *ask(const char *question)
{
    size_t at = used;
    while (at < count && strcmp(fields[at], question) != 0) {
        at += 2;
    }
    assert(at < count);
    const char *reply = fields[at + 1];
    memmove(&fields[used + 2], &fields[used], (at - used) * sizeof *fields);
    used += 2;
    return reply;
}

static const char *follow(void)
{
    tree_state state;
    tree_status status = tree_start(&state);
    while (status != TREE_DONE) {
#ifdef MEASURES
        if (status == TREE_MEASURE) {
            assert(tree_step(&state, (tree_outcome)0) == TREE_UNEXPECTED && !tree_fits(&state));
            const double value = strtod(ask(tree_reading_text[state.reading]) + 1, NULL);
            /* A refusal must leave no trace. */
            assert(tree_step_reading(&state, strtod("NaN", NULL)) == TREE_UNEXPECTED);
            status = tree_step_reading(&state, value);
        } else
#endif
        {
            const char *reply = ask(tree_question_text[state.question]);
            int outcome = 0;
            while (tree_outcome_text[outcome] && strcmp(tree_outcome_text[outcome], reply) != 0) {
                outcome++;
            }
            assert(tree_step(&state, TREE_N_OUTCOMES) == TREE_UNEXPECTED);
            status = tree_step(&state, (tree_outcome)outcome);
        }
        if (status == TREE_UNEXPECTED) {
            return "unexpected";
        }
    }
    assert(tree_step(&state, (tree_outcome)0) == TREE_UNEXPECTED);
#ifdef MEASURES
    fputs(tree_fits(&state) ? "" : "!", stdout);
#endif
    return tree_answer_text[state.answer];
}

int main(void)
{
    char *script = NULL;
    size_t room = 0;
    while (getdelim(&script, &room, '\036', stdin) > 0) {
        count = used = 0;
        for (char *field = script, *end; (end = strchr(field, '\037')) != NULL; field = end + 1) {
            *end = '\0';
            fields[count++] = field;
        }
        const char *ending = follow();
        printf("%s\037%zu\036", ending, used / 2);
    }
    free(script);
    return 0;
}
