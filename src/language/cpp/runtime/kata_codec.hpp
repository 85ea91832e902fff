// Moves values between the form of `value/wire.rs` and the types that a C++ entry has chosen.
//
// Each of the kata's types is a struct with `read` and `write`. It comes before the entry, out of reach of its
// macros, and includes no container, since each header adds to the time of every build.

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

// From the C worker.
extern "C" {
void kata_call();
void kata_pause(const void *result);
void kata_read(void *into, std::size_t size);
void kata_reply(char kind, const void *data, std::size_t size);
}

namespace kata_runtime {

using Count = std::uint32_t;

// A reply in place of an answer.
struct Failure {
    char kind;
    std::string message;
};

inline std::string answer;

template <class T> T take() {
    T value{};
    kata_read(&value, sizeof value);
    return value;
}

template <class T> void put(T value) { answer.append(reinterpret_cast<const char *>(&value), sizeof value); }

template <class T> concept Pointer = std::is_pointer_v<T> || requires { typename T::element_type; };

template <class Kata> concept TakesNull = requires { Kata::takes_null; };

// These two look through a pointer, unless it stands for an `Option`.
template <class Kata, class T> void read(T &into) {
    if constexpr (Pointer<T> && !TakesNull<Kata>) {
        into = T(new std::remove_reference_t<decltype(*into)>{});
        kata_runtime::read<Kata>(*into);
    } else {
        Kata::read(into);
    }
}

template <class Kata, class T> void write(const T &value) {
    if constexpr (Pointer<T> && !TakesNull<Kata>) {
        if (!value) throw Failure{'M', "the answer has a null pointer in place of a value"};
        if constexpr (std::is_convertible_v<T, std::string_view>) Kata::write(value);
        else kata_runtime::write<Kata>(*value);
    } else {
        Kata::write(value);
    }
}

struct Unit {
    template <class T> static void read(T &) { take<bool>(); }
    template <class T> static void write(const T &) { put(false); }
};

template <class To, class From> bool fits(From value) {
    return static_cast<From>(static_cast<To>(value)) == value && (static_cast<To>(value) < 0) == (value < 0);
}

// Any integer type will do, and each value is checked.
template <class Wire> struct Int {
    template <class T> static void read(T &into) {
        static_assert(std::is_integral_v<T>, "it has another type in place of an integer");
        const Wire value = take<Wire>();
        if (!fits<T>(value)) throw Failure{'C', "an argument does not fit in the entry's type for it"};
        into = static_cast<T>(value);
    }
    template <class T> static void write(const T &value) {
        static_assert(std::is_integral_v<T>, "it has another type in place of an integer");
        if (!fits<Wire>(value)) throw Failure{'M', "the answer has a number that is out of range for the kata's type"};
        put(static_cast<Wire>(value));
    }
};

template <class Wire> struct Float {
    template <class T> static void read(T &into) {
        static_assert(std::is_floating_point_v<T>, "it has another type in place of a float or a double");
        into = static_cast<T>(take<Wire>());
    }
    template <class T> static void write(const T &value) {
        static_assert(std::is_floating_point_v<T>, "it has another type in place of a float or a double");
        put(static_cast<Wire>(value));
    }
};

struct Text {
    template <class T> static void read(T &into) {
        static_assert(std::is_base_of_v<std::string, T>, "it has another type in place of a std::string");
        into.resize(take<Count>());
        kata_read(into.data(), into.size());
    }
    template <class T> static void write(const T &value) {
        static_assert(std::is_convertible_v<const T &, std::string_view>, "it has another type in place of a std::string");
        const std::string_view text = value;
        put(static_cast<Count>(text.size()));
        answer += text;
    }
};

// A list, an array or a set. An array has a `length`.
template <class Item, long long length = -1> struct Items {
    template <class T> static void read(T &into) {
        Count count = take<Count>();
        if constexpr (requires { into.clear(); }) {
            if constexpr (requires { into.reserve(count); }) into.reserve(count);
            for (; count > 0; count--) {
                typename T::value_type item{};
                kata_runtime::read<Item>(item);
                into.insert(into.end(), std::move(item));
            }
        } else {
            static_assert(std::tuple_size<T>::value == length, "it has an array of another length");
            for (auto &item : into) kata_runtime::read<Item>(item);
        }
    }
    template <class T> static void write(const T &items) {
        if (length >= 0 && static_cast<long long>(items.size()) != length) {
            throw Failure{'M', "the answer has an array of the wrong length"};
        }
        put(static_cast<Count>(items.size()));
        for (const typename T::value_type &item : items) kata_runtime::write<Item>(item);
    }
};

template <class Key, class Item> struct Map {
    template <class T> static void read(T &into) {
        for (Count count = take<Count>(); count > 0; count--) {
            typename T::key_type key{};
            kata_runtime::read<Key>(key);
            kata_runtime::read<Item>(into[std::move(key)]);
        }
    }
    template <class T> static void write(const T &pairs) {
        put(static_cast<Count>(pairs.size()));
        for (const auto &[key, item] : pairs) {
            kata_runtime::write<Key>(key);
            kata_runtime::write<Item>(item);
        }
    }
};

template <class... Parts> struct Tuple {
    template <class T> static void read(T &into) {
        std::apply([](auto &...parts) { (kata_runtime::read<Parts>(parts), ...); }, into);
    }
    template <class T> static void write(const T &value) {
        std::apply([](const auto &...parts) { (kata_runtime::write<Parts>(parts), ...); }, value);
    }
};

template <class Inner> struct Option {
    static constexpr bool takes_null = true;
    template <class T> static void read(T &into) {
        static_assert(requires { *into; }, "it has another type in place of a std::optional");
        if (!take<bool>()) return;
        if constexpr (Pointer<T>) into = T(new std::remove_reference_t<decltype(*into)>{});
        else into.emplace();
        kata_runtime::read<Inner>(*into);
    }
    template <class T> static void write(const T &value) {
        put(static_cast<bool>(value));
        if (value) kata_runtime::write<Inner>(*value);
    }
};

// Lives while a struct or an enum is written.
struct Level {
    // More than the longest linked list that the judge takes.
    static constexpr Count most = 21000;
    static inline Count depth = 0;
    Level() {
        if (depth == most) throw Failure{'M', "the answer contains itself, or is nested over 21000 deep"};
        depth++;
    }
    ~Level() { depth--; }
};

[[noreturn]] inline void no_variant() { throw Failure{'M', "the answer has an enum that is none of its variants"}; }

// What follows a member function's parameters does not matter.
#define KATA_EACH_QUALIFIER(X) X() X(const) X(&) X(const &)

template <class R, class... A> std::tuple<A...> *parameters(R (*)(A...));
template <class R, class... A> std::tuple<A...> *parameters(R (*)(A..., ...));
#define KATA_MEMBER(Q) template <class R, class C, class... A> std::tuple<A...> *parameters(R (C::*)(A...) Q);
KATA_EACH_QUALIFIER(KATA_MEMBER)
#undef KATA_MEMBER
// A lambda or a `std::function`.
template <class F> auto parameters(F *) -> decltype(kata_runtime::parameters(&F::operator()));

template <class F> using Parameters = std::remove_pointer_t<decltype(kata_runtime::parameters(std::declval<F>()))>;

// For an overloaded name: it picks the function whose parameters are `A`.
template <class... A> struct Overload {
    template <class R> static std::tuple<A...> *parameters(R (*)(A...));
#define KATA_MEMBER(Q) template <class R, class C> static std::tuple<A...> *parameters(R (C::*)(A...) Q);
    KATA_EACH_QUALIFIER(KATA_MEMBER)
#undef KATA_MEMBER
    template <class F> static Parameters<F> *parameters(F);
    template <class... Own> requires (std::is_convertible_v<A, std::decay_t<Own>> && ...)
    static std::tuple<Own...> *convertible(std::tuple<Own...> *);
};

// The parameters that the first of `probes` to accept `seeker` finds.
template <class Seeker, class Probe, class... Others> auto first_found(Seeker seeker, Probe probe, Others... probes) {
    if constexpr (sizeof...(Others) == 0 || std::is_invocable_v<Probe, Seeker>) return probe(seeker);
    else return kata_runtime::first_found(seeker, probes...);
}

// What holds an argument during the call.
template <class T> using Held = std::conditional_t<std::is_same_v<std::decay_t<T>, std::string_view>, std::string, std::decay_t<T>>;

template <class T, class... A> T *make(A &...arguments) {
    if constexpr (std::is_constructible_v<T, A &&...>) return new T(std::move(arguments)...);
    else return new T(arguments...);
}

// The standard library reports a wrong index or an absent value with the classes that entries throw too.
inline bool is_mistake(std::string_view what) {
    // A class of the entry's own says this, if it has no `what`.
    if (what == "std::exception") return false;
    for (const char *start : {"std::", "vector::", "vector<bool>::", "deque::", "array::", "map::", "unordered_map::",
                              "_Map_base::", "bitset::", "basic_string", "cannot create std::"}) {
        if (what.starts_with(start)) return true;
    }
    for (const char *whole : {"vector", "deque", "bad optional access", "bad_optional_access", "bad_variant_access",
                              "bad_function_call", "bad_weak_ptr", "bad_array_new_length", "bad any_cast", "bad any cast"}) {
        if (what == whole) return true;
    }
    return false;
}

// In a handler: the message of an exception that stands for an `Err`. Any other is thrown on.
inline std::string error_message() {
    try {
        throw;
    } catch (const std::exception &error) {
        if (is_mistake(error.what())) throw;
        return error.what();
    } catch (const std::string &message) {
        return message;
    } catch (const char *message) {
        return message;
    }
}

inline void reply_with(void (*call)()) {
    answer.clear();
    try {
        call();
        kata_reply('A', answer.data(), answer.size());
    } catch (const Failure &failure) {
        kata_reply(failure.kind, failure.message.data(), failure.message.size());
    }
}

}  // namespace kata_runtime
