// The traits of a character type that the standard gives none, such as `unsigned char`. Microsoft's
// library has these, so programs for Windows use them. <__string/char_traits.h> includes this
// inside its namespace.
template <class _CharT> struct char_traits {
  typedef _CharT char_type;
  typedef long int_type;
  typedef streamoff off_type;
  typedef streampos pos_type;
  typedef mbstate_t state_type;

  static _LIBCPP_CONSTEXPR bool eq(const char_type &__left, const char_type &__right) _NOEXCEPT {
    return __left == __right;
  }
  static _LIBCPP_CONSTEXPR bool lt(const char_type &__left, const char_type &__right) _NOEXCEPT {
    return __left < __right;
  }
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void assign(char_type &__to,
                                                   const char_type &__from) _NOEXCEPT {
    __to = __from;
  }

  static _LIBCPP_CONSTEXPR_SINCE_CXX14 size_t length(const char_type *__text) {
    const char_type *__end = __text;
    while (!(*__end == char_type()))
      ++__end;
    return static_cast<size_t>(__end - __text);
  }

  static _LIBCPP_CONSTEXPR_SINCE_CXX14 int compare(const char_type *__left,
                                                   const char_type *__right, size_t __count) {
    for (size_t __index = 0; __index < __count; ++__index)
      if (!(__left[__index] == __right[__index]))
        return __left[__index] < __right[__index] ? -1 : 1;
    return 0;
  }

  static _LIBCPP_CONSTEXPR_SINCE_CXX14 const char_type *
  find(const char_type *__text, size_t __count, const char_type &__wanted) {
    for (size_t __index = 0; __index < __count; ++__index)
      if (__text[__index] == __wanted)
        return __text + __index;
    return nullptr;
  }

  static _LIBCPP_CONSTEXPR_SINCE_CXX20 char_type *move(char_type *__to, const char_type *__from,
                                                       size_t __count) {
    return std::__constexpr_memmove(__to, __from, __element_count(__count));
  }
  static _LIBCPP_CONSTEXPR_SINCE_CXX20 char_type *copy(char_type *__to, const char_type *__from,
                                                       size_t __count) {
    return move(__to, __from, __count);
  }
  static _LIBCPP_CONSTEXPR_SINCE_CXX20 char_type *assign(char_type *__to, size_t __count,
                                                         char_type __value) {
    std::fill_n(__to, __count, __value);
    return __to;
  }

  static _LIBCPP_CONSTEXPR int_type eof() _NOEXCEPT { return EOF; }
  static _LIBCPP_CONSTEXPR int_type not_eof(int_type __value) _NOEXCEPT {
    return __value == eof() ? 0 : __value;
  }
  static _LIBCPP_CONSTEXPR int_type to_int_type(char_type __value) _NOEXCEPT {
    return static_cast<int_type>(__value);
  }
  static _LIBCPP_CONSTEXPR char_type to_char_type(int_type __value) _NOEXCEPT {
    return static_cast<char_type>(__value);
  }
  static _LIBCPP_CONSTEXPR bool eq_int_type(int_type __left, int_type __right) _NOEXCEPT {
    return __left == __right;
  }
};
