#include <gtest/gtest.h>

#include <bitset>

#include "fixtures.hpp"

namespace ulid {
namespace {

const std::string kUlid = "01GV5PA9EQG7D82Q3Y4PKBZSYV";
const std::string kUuid = "0186cb65-25d7-81da-815c-7e25a6bfe7db";

template <class Type>
std::pair<Flaw, std::size_t> refusal(const std::string& input, Padding padding = Padding::kUtf8) {
    const ParseError error = parse<Type>(input, padding).error;
    return {error.flaw, error.value};
}

std::pair<Flaw, std::size_t> flaw(Flaw kind, std::size_t value = 0) { return {kind, value}; }

TEST(Spellings, KnownAnswers) {
    const auto id = Id128::from_words(0x0186cb6525d781da, 0x815c7e25a6bfe7db);
    EXPECT_EQ(ulid_text(id), kUlid);
    EXPECT_EQ(uuid_text(id), kUuid);
    EXPECT_EQ(ulid_text(Id128::max()), "7ZZZZZZZZZZZZZZZZZZZZZZZZZ");
    EXPECT_EQ(ulid_text(id128("017f22e2-79b0-7cc3-98c4-dc0c0c07398f")),
              "01FWHE4YDGFK1SHH6W1G60EECF");
    EXPECT_EQ(text<XidSpelling>(id96("4d88e15b60f486e428412dc9")), "9m4e2mr0ui3e8a215n4g");
    EXPECT_EQ(text<ObjectIdSpelling>(id96("A1U7UUDSV1MDF6AFDG70")), "507c7f79bcf86cd7994f6c0e");
}

TEST(Parse, ReadsWhatPeoplePaste) {
    for (const std::string& input : std::initializer_list<std::string>{
             "01gv5pa9eqG7D82Q3Y4PKBZSYV", " \t" + kUlid + "\r\n", "\uFEFF" + kUlid + "\u00A0",
             "\u3000 \u200B" + kUuid, "0186CB6525D781DA815C7E25A6BFE7DB", "{" + kUuid + "}",
             "URN:uuid:" + kUuid, "0186-cb65-25d7-81da-815c-7e25-a6bf-e7db"}) {
        const auto parsed = parse<Ulid>(input, Padding::kUtf8);
        ASSERT_TRUE(parsed) << input;
        EXPECT_EQ(ulid_text(parsed.id), kUlid);
    }
}

TEST(Parse, NamesTheCause) {
    EXPECT_EQ(refusal<Ulid>("80000000000000000000000000"), flaw(Flaw::kOverflow));
    EXPECT_EQ(refusal<Ulid>(" 01GV5PA9EQG7D82Q3Y4PKBZSYu"), flaw(Flaw::kLookalike, 26));
    EXPECT_EQ(refusal<Ulid>("01GV5PA9EQ_7D82Q3Y4PKBZSYV"), flaw(Flaw::kCharacter, 10));
    EXPECT_EQ(refusal<Ulid>("01GV5\u200BPA9EQG7D82Q3Y4PKBZSYV"), flaw(Flaw::kCharacter, 5));
    EXPECT_EQ(refusal<Ulid>(kUlid + "\u00A0", Padding::kAscii), flaw(Flaw::kCharacter, 26));
    EXPECT_EQ(refusal<Ulid>(""), flaw(Flaw::kLength, 0));
    EXPECT_EQ(refusal<Ulid>(kUlid + "0"), flaw(Flaw::kLength, 27));
    EXPECT_EQ(refusal<Ulid>(kUuid + "0"), flaw(Flaw::kLength, 37));
    EXPECT_EQ(refusal<Ulid>(kUuid + "-"), flaw(Flaw::kCharacter, 36));
    EXPECT_EQ(refusal<Ulid>("{" + kUuid), flaw(Flaw::kCharacter, 0));
    EXPECT_EQ(refusal<Ulid>("0186cb65--25d781da815c7e25a6bfe7db"), flaw(Flaw::kCharacter, 9));
    EXPECT_EQ(refusal<Ulid>(std::string(kLongestInput, ' ') + kUlid), flaw(Flaw::kTooLong));
    EXPECT_EQ(refusal<Uuidv7>("919108f7-52d1-4320-9bac-f847db4148a8"), flaw(Flaw::kVersion, 4));
    EXPECT_EQ(refusal<Uuidv7>("017f22e2-79b0-7cc3-18c4-dc0c0c07398f"), flaw(Flaw::kVariant));
    EXPECT_EQ(refusal<ObjectId>("4d88e15b60f486e428412dcg"), flaw(Flaw::kCharacter, 23));
    EXPECT_EQ(refusal<ObjectId>("9m4e2mr0ui3e8a215n4h"), flaw(Flaw::kXidPadding));
}

// Whatever byte replaces whatever digit, the text is refused or is that id's own spelling.
template <class Spelling>
void expect_one_spelling(const std::string& clean) {
    for (std::size_t at = 0; at < clean.size(); ++at) {
        for (int byte = 0; byte < 256; ++byte) {
            std::string changed = clean;
            changed[at] = static_cast<char>(byte);
            if (const auto id = Spelling::read(changed.data())) {
                ASSERT_STRCASEEQ(text<Spelling>(*id).c_str(), changed.c_str());
            }
        }
    }
}

TEST(Spellings, EachIdHasOneButForLetterCase) {
    expect_one_spelling<CrockfordSpelling>(kUlid);
    expect_one_spelling<UuidSpelling>(kUuid);
    expect_one_spelling<ObjectIdSpelling>("4d88e15b60f486e428412dc9");
    expect_one_spelling<XidSpelling>("9m4e2mr0ui3e8a215n4g");
}

// The plain way to write an id: a digit at a time, after `lead` zero bits.
template <std::size_t Width>
std::string plainly(Id<Width> id, std::string_view alphabet, std::size_t lead = 0) {
    std::string bits(lead, '0');
    for (const std::uint8_t byte : id.bytes) bits += std::bitset<8>(byte).to_string();
    const std::size_t width = alphabet.size() == 16 ? 4 : 5;
    std::string digits;
    for (std::size_t at = 0; at < bits.size(); at += width) {
        digits += alphabet[std::stoul((bits + "0000").substr(at, width), nullptr, 2)];
    }
    return digits;
}

TEST(Spellings, TheVectorCodeAgreesWithThePlainWay) {
    SeededEntropy entropy;
    for (int i = 0; i < kSamples / 4; ++i) {
        const auto wide = entropy.id<16>();
        const auto narrow = entropy.id<12>();
        std::string uuid = plainly(wide, kHexAlphabet);
        for (const std::size_t at : {8, 13, 18, 23}) uuid.insert(at, "-");
        ASSERT_EQ(uuid_text(wide), uuid);
        ASSERT_EQ(ulid_text(wide), plainly(wide, kCrockfordAlphabet, 2));
        ASSERT_EQ(text<ObjectIdSpelling>(narrow), plainly(narrow, kHexAlphabet));
        ASSERT_EQ(text<XidSpelling>(narrow), plainly(narrow, kBase32HexAlphabet));
        ASSERT_EQ(id96(plainly(narrow, kBase32HexAlphabet)), narrow);
    }
}

TEST(Parse, GuessesWhatWasMeant) {
    for (const char* date : {"2026-01-01", "2026/1/1 12:00", "Today"}) {
        EXPECT_TRUE(looks_like_date(date)) << date;
    }
    for (const char* interval : {"-1 day", "1h", "@ 2 weeks ago", "01:30", "P1D"}) {
        EXPECT_TRUE(looks_like_interval(interval)) << interval;
    }
    for (const char* id : {"", "01GV5PA9EQG7D82Q3Y4PKBZSY", "0186-0065-25d7", "017d22e2-79b0"}) {
        EXPECT_FALSE(looks_like_date(id) || looks_like_interval(id)) << id;
    }
}

}  // namespace
}  // namespace ulid
