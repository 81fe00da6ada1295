// std::set_new_handler, over the UCRT's handler, which every module's operator new calls.
#include <new.h>

namespace {

std::new_handler currentHandler;

int callHandler(size_t) {
  std::new_handler handler = std::get_new_handler();
  if (handler)
    handler();
  return handler != nullptr;
}

} // namespace

std::new_handler std::get_new_handler() noexcept {
  return __atomic_load_n(&currentHandler, __ATOMIC_ACQUIRE);
}

std::new_handler std::set_new_handler(new_handler handler) noexcept {
  new_handler previous = __atomic_exchange_n(&currentHandler, handler, __ATOMIC_ACQ_REL);
  _set_new_handler(handler ? callHandler : nullptr);
  return previous;
}
