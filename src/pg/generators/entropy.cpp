#include "pg/server/postgres_api.hpp"

#include <pthread.h>
#include <sodium.h>

#include "pg/generators/entropy.hpp"

namespace ulid {

void start_libsodium() {
    static bool started = false;
    if (started) return;
    if (sodium_init() < 0) elog(ERROR, "could not initialize libsodium");
    // A preloaded library can draw in the postmaster, whose unused bytes every backend would get.
    if (pthread_atfork(nullptr, nullptr, [] { entropy.discard(); }) != 0) {
        ereport(ERROR, errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory"));
    }
    started = true;
}

// A fresh seed from the kernel, stretched with ChaCha20, costs a fraction of reading it all from
// the kernel. libsodium's source of randomness is left as it is: other libraries share it.
void fill_from_libsodium(std::uint8_t* buffer, std::size_t size) {
    start_libsodium();
    std::array<unsigned char, randombytes_SEEDBYTES> seed{};
    randombytes_buf(seed.data(), seed.size());
    randombytes_buf_deterministic(buffer, size, seed.data());
    sodium_memzero(seed.data(), seed.size());
}

}  // namespace ulid
