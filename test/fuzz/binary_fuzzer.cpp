#include "round_trip.hpp"

namespace ulid {

template <class Type>
void check_binary(std::string_view input) {
    const auto parsed = parse_binary<Type>(input, Padding::kUtf8);
    check_outcome<Type>(parsed, input);
    if (parsed && input.size() == Type::kWidth) {
        assert(as_text(parsed.id.bytes.data(), Type::kWidth) == input);
    }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    check_binary<Ulid>(as_text(data, size));
    check_binary<Uuidv7>(as_text(data, size));
    check_binary<ObjectId>(as_text(data, size));
    return 0;
}

}  // namespace ulid
