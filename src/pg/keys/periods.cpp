#include "pg/keys/periods.hpp"

#include "pg/server/sql_function.hpp"

namespace ulid {
namespace {

constexpr std::int64_t kMinuteMillis = 60'000;
constexpr std::int64_t kDayMillis = USECS_PER_DAY / 1000;
constexpr int kOriginYear = 2001;
constexpr UnixMillis kOrigin{978'307'200'000};

// Keeps every boundary within the dates that the server can work with.
constexpr std::int64_t kLongestStepYears = 1000;

struct Date {
    int year;
    int month;
    int day;
};

Date date_of(UnixMillis time) {
    Date date{};
    j2date(static_cast<int>(floor_div(time.count, kDayMillis) + UNIX_EPOCH_JDATE), &date.year,
           &date.month, &date.day);
    return date;
}

}  // namespace

Periods::Periods(const Interval& step, std::int64_t tick_millis)
    : months_(step.month), millis_(step.day * kDayMillis + step.time / 1000) {
    const bool has_days_or_time = step.day != 0 || step.time != 0;
    if (step.month < 0 || step.day < 0 || step.time < 0 || (months_ == 0 && !has_days_or_time)) {
        BAD_ARGUMENT(errmsg("step must be positive"));
    }
    if (months_ > kLongestStepYears * MONTHS_PER_YEAR ||
        millis_ > kLongestStepYears * 366 * kDayMillis) {
        BAD_ARGUMENT(errmsg("step must be at most %d years", static_cast<int>(kLongestStepYears)));
    }
    if (months_ != 0 && has_days_or_time) {
        BAD_ARGUMENT(errmsg("step must not mix months with days or smaller units"));
    }
    if (step.time % (tick_millis * 1000) != 0) {
        BAD_ARGUMENT(errmsg("step must be a multiple of the key's tick, which is %d ms",
                            static_cast<int>(tick_millis)));
    }
}

std::int64_t Periods::index_of(UnixMillis time) const {
    if (months_ == 0) return floor_div(time.count - kOrigin.count, millis_);
    const Date date = date_of(time);
    return floor_div((date.year - kOriginYear) * MONTHS_PER_YEAR + date.month - 1, months_);
}

UnixMillis Periods::boundary(std::int64_t index) const {
    if (months_ == 0) return {kOrigin.count + index * millis_};
    const std::int64_t months = index * months_;
    const std::int64_t years = floor_div(months, MONTHS_PER_YEAR);
    const int julian_day = date2j(static_cast<int>(kOriginYear + years),
                                  static_cast<int>(months - years * MONTHS_PER_YEAR) + 1, 1);
    return {(julian_day - UNIX_EPOCH_JDATE) * kDayMillis};
}

const char* Periods::label(UnixMillis time) const {
    const Date date = date_of(time);
    const int millis = static_cast<int>(time.count % kDayMillis);
    char* label = psprintf("p%04d%02d%02d", date.year, date.month, date.day);
    if (millis_ % kDayMillis == 0 && millis == 0) return label;
    label = psprintf("%s_%02d%02d", label, millis / 3'600'000, millis / 60'000 % 60);
    if (millis_ % kMinuteMillis == 0) return label;
    label = psprintf("%s%02d", label, millis / 1000 % 60);
    return millis_ % 1000 == 0 ? label : psprintf("%s_%03d", label, millis % 1000);
}

std::optional<TimestampTz> Periods::day_in_name(std::string_view name) {
    constexpr std::size_t kDigits = 8;
    const std::size_t label = name.rfind("_p");
    if (label == std::string_view::npos) return std::nullopt;
    name.remove_prefix(label + 2);
    if (std::min(name.find_first_not_of("0123456789"), name.size()) != kDigits) return std::nullopt;
    int date = 0;
    std::from_chars(name.data(), name.data() + kDigits, date);
    return (date2j(date / 10'000, date / 100 % 100, date % 100) - POSTGRES_EPOCH_JDATE) *
           USECS_PER_DAY;
}

}  // namespace ulid
