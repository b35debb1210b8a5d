#include "bench/exec/exchange.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/array.h"

size_t exchange_pack(exchange *shared, const worker_protocol *worker,
                     const instance_data *const *instances, const uint32_t *seeds, size_t count)
{
    size_t packed = 0;
    for (size_t used = 0; packed < count && packed < EXCHANGE_SLOTS; packed++) {
        const size_t size = worker->pack(instances[packed], shared->instances + used,
                                         EXCHANGE_INSTANCE_BYTES - used);
        if (size == 0)
            break;
        used += size;
        shared->slots[packed].seed = seeds ? seeds[packed] : DEFAULT_SEED;
    }
    return packed;
}

/* A faulty plug-in may have written anything there. */
run_result exchange_result(exchange *shared, size_t index)
{
    const record_slot *slot = &shared->slots[index];
    shared->text[EXCHANGE_TEXT_BYTES - 1] = '\0';
    hdx_record made = slot->record;
    if ((uint32_t)made.stop > HDX_STOP_GAVE_UP)
        made.stop = HDX_STOP_CRASH;
    made.answer = made.stop == HDX_STOP_SOLVED       ? (int32_t)HDX_MIN(made.upper, INT32_MAX)
                  : made.stop == HDX_STOP_UNSOLVABLE ? HDX_ANSWER_UNSOLVABLE
                                                     : HDX_ANSWER_UNKNOWN;
    made.moves = shared->text + slot->moves_at % EXCHANGE_TEXT_BYTES;
    made.improvements = shared->improvements + slot->improvements_at % EXCHANGE_IMPROVEMENTS;
    made.improvement_count = HDX_MIN(made.improvement_count, HDX_MAX_IMPROVEMENTS);
    if (made.reason) {
        char *reason = shared->text + slot->reason_at % EXCHANGE_TEXT_BYTES;
        make_printable(reason);
        made.reason = reason;
    }
    return result_of_record(&made);
}

bool message_send(int socket, const void *message, size_t size)
{
    return TEMP_FAILURE_RETRY(send(socket, message, size, MSG_NOSIGNAL)) == (ssize_t)size;
}

bool message_receive(int socket, void *message, size_t size)
{
    return TEMP_FAILURE_RETRY(recv(socket, message, size, 0)) == (ssize_t)size;
}
