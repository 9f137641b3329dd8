#include "round_trip.hpp"

namespace ulid {

template <class Type>
void check_text(std::string_view input, Padding padding) {
    const auto parsed = parse<Type>(input, padding);
    check_outcome<Type>(parsed, input);
    // The fast path agrees with the general one.
    const auto general = Type::parse_any_spelling(input, padding);
    assert(static_cast<bool>(parsed) == (general && !Type::check(general.id)));
    assert(!parsed || parsed.id == general.id);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto input = as_text(data, size);
    for (const Padding padding : {Padding::kAscii, Padding::kUtf8}) {
        check_text<Ulid>(input, padding);
        check_text<Uuidv7>(input, padding);
        check_text<ObjectId>(input, padding);
    }
    // These only choose a hint, so any answer will do, but not a crash.
    looks_like_date(input);
    looks_like_interval(input);
    return 0;
}

}  // namespace ulid
