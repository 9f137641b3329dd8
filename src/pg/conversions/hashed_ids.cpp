// Ids that are derived from a text by hashing: name-based UUIDs and scattered keys.
#include "pg/server/sql_function.hpp"
#include "pg/types/input_errors.hpp"

namespace ulid {
namespace {

constexpr int kMostScatterDigits = 16;

// Hashes UTF-8 whatever the database's encoding, so that every database and language agrees.
// pg_server_to_any() returns its argument if there is nothing to convert, and else a C string.
std::string_view in_utf8(std::string_view text) {
    const char* utf8 = pg_server_to_any(text.data(), static_cast<int>(text.size()), PG_UTF8);
    return utf8 == text.data() ? text : utf8;
}

bool update(pg_cryptohash_ctx* hash, std::string_view bytes) {
    constexpr std::size_t kBetweenInterrupts = 1 << 20;
    while (!bytes.empty()) {
        CHECK_FOR_INTERRUPTS();
        const std::size_t size = std::min(bytes.size(), kBetweenInterrupts);
        if (pg_cryptohash_update(hash, reinterpret_cast<const uint8*>(bytes.data()), size) < 0) {
            return false;
        }
        bytes.remove_prefix(size);
    }
    return true;
}

// The first 16 bytes of the hash of `prefix` and `text`.
Id128 digest(pg_cryptohash_type algorithm, std::string_view prefix, std::string_view text) {
    const auto utf8 = in_utf8(text);
    std::array<uint8, PG_SHA256_DIGEST_LENGTH> result{};
    pg_cryptohash_ctx* hash = pg_cryptohash_create(algorithm);
    const bool done = hash != nullptr && pg_cryptohash_init(hash) == 0 && update(hash, prefix) &&
                      update(hash, utf8) &&
                      pg_cryptohash_final(hash, result.data(), result.size()) == 0;
    pg_cryptohash_free(hash);
    if (!done) {
        ereport(ERROR, errcode(ERRCODE_EXTERNAL_ROUTINE_EXCEPTION),
                errmsg("could not compute hash"),
                errhint("A server in FIPS mode may refuse MD5 and SHA-1."));
    }
    return Id128::from_bytes(result.data());
}

Datum name_based_uuid(FunctionCallInfo fcinfo, pg_cryptohash_type algorithm, unsigned version) {
    const std::string_view name_space{pointer_arg<char>(fcinfo, 0), sizeof(Id128)};
    return to_datum(with_version(digest(algorithm, name_space, bytes_arg(fcinfo, 1)), version));
}

std::array<char, kMostScatterDigits> scatter_digits(std::string_view key) {
    const std::uint64_t hash = digest(PG_SHA256, {}, key).high();
    std::array<char, kMostScatterDigits> digits{};
    store_groups(Hex::write(hash >> 32, hash), digits.data(), digits.data() + 8);
    return digits;
}

}  // namespace

SQL_FUNCTION(gen_uuidv3) { return name_based_uuid(fcinfo, PG_MD5, 3); }
SQL_FUNCTION(gen_uuidv5) { return name_based_uuid(fcinfo, PG_SHA1, 5); }
SQL_FUNCTION(gen_uuidv8_sha256) { return name_based_uuid(fcinfo, PG_SHA256, 8); }

SQL_FUNCTION(id_scatter) {
    const int32 count = count_arg(fcinfo, 1, "digits", kMostScatterDigits);
    const auto key = bytes_arg(fcinfo, 0);
    const std::size_t size = count + 1 + key.size();
    char* scattered = allocate<char>(size);
    std::memcpy(scattered, scatter_digits(key).data(), count);
    scattered[count] = '_';
    std::memcpy(scattered + count + 1, key.data(), key.size());
    return bytes_datum(scattered, size);
}

SQL_FUNCTION(id_unscatter) {
    const auto scattered = bytes_arg(fcinfo, 0);
    const std::size_t count = scattered.find('_');
    if (count == 0 || count > kMostScatterDigits) {
        BAD_ARGUMENT(errmsg("invalid scattered key: \"%s\"", excerpt(scattered)),
                     errdetail("It must start with 1 to %d hexadecimal digits and an underscore.",
                               kMostScatterDigits));
    }
    auto key = scattered;
    key.remove_prefix(count + 1);
    if (std::memcmp(scattered.data(), scatter_digits(key).data(), count) != 0) {
        BAD_ARGUMENT(errmsg("invalid scattered key: \"%s\"", excerpt(scattered)),
                     errdetail("The prefix is not the start of the key's SHA-256 in lower case."));
    }
    return bytes_datum(key.data(), key.size());
}

}  // namespace ulid
