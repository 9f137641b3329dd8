#pragma once

namespace ulid {

template <class Signature>
class Callback;

// Refers to a lambda, which must outlive it. std::function has a destructor, which ereport() would
// skip.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
  public:
    template <class Lambda>
    Callback(const Lambda& lambda)
        : lambda_(&lambda), call_([](const void* erased, Arguments... arguments) -> Result {
              return (*static_cast<const Lambda*>(erased))(arguments...);
          }) {}

    Result operator()(Arguments... arguments) const { return call_(lambda_, arguments...); }

  private:
    const void* lambda_;
    Result (*call_)(const void*, Arguments...);
};

}  // namespace ulid
