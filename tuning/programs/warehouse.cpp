// Training input in the manner of application C++: much of the standard library, a class hierarchy,
// exceptions, lambdas and a little metaprogramming. It carries out a warehouse's orders.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

namespace warehouse {

enum class Unit : unsigned char { Piece, Kilogram, Litre };
using Property = std::variant<bool, long, double, std::string, std::vector<std::string>>;

struct Shortage : std::runtime_error {
  explicit Shortage(const std::string &article) : runtime_error("too little " + article) {}
};

template <typename T, typename = void> struct IsRange : std::false_type {};
template <typename T>
struct IsRange<T, std::void_t<decltype(std::declval<const T &>().begin())>>
    : std::negation<std::is_convertible<T, std::string_view>> {};

template <typename T, std::enable_if_t<!IsRange<T>::value, int> = 0>
void show(std::ostream &out, const T &value) {
  out << std::boolalpha << std::setprecision(4) << value;
}

template <typename... Kinds> void show(std::ostream &out, const std::variant<Kinds...> &value);

template <typename Key, typename Value>
void show(std::ostream &out, const std::pair<Key, Value> &entry) {
  show(out, entry.first);
  show(out << '=', entry.second);
}

template <typename T, std::enable_if_t<IsRange<T>::value, int> = 0>
void show(std::ostream &out, const T &range) {
  for (const auto &element : range)
    show(out << ' ', element);
}

template <typename... Kinds> void show(std::ostream &out, const std::variant<Kinds...> &value) {
  std::visit([&](const auto &held) { show(out, held); }, value);
}

template <typename... Parts> std::string describe(Parts &&...parts) {
  std::ostringstream out;
  (show(out, std::forward<Parts>(parts)), ...);
  return out.str();
}

template <size_t Count> constexpr std::array<double, Count> discounts() {
  std::array<double, Count> table{};
  for (size_t index = 0; index < Count; ++index)
    table[index] = 1.0 - 0.01 * static_cast<double>(index);
  return table;
}

struct Article {
  Unit unit = Unit::Piece;
  double amount = 0;
  std::optional<double> price;
  std::map<std::string, Property> properties;
};

class Stock {
public:
  using Watcher = std::function<void(const std::string &, double)>;

  Article &operator[](const std::string &name) { return articles_[name]; }
  void watch(Watcher watcher) { watchers_.push_back(std::move(watcher)); }

  void change(const std::string &name, double difference) {
    const std::lock_guard<std::mutex> guard(lock_);
    Article &article = articles_.at(name);
    if (article.amount + difference < 0)
      throw Shortage(name);
    article.amount += difference;
    for (const Watcher &watcher : watchers_)
      watcher(name, article.amount);
  }

  std::vector<std::tuple<double, std::string>> byWorth() const {
    static constexpr auto table = discounts<8>();
    std::vector<std::tuple<double, std::string>> rows;
    for (const auto &[name, article] : articles_)
      rows.emplace_back(article.amount * article.price.value_or(0) * table[name.size() % 8], name);
    std::sort(rows.begin(), rows.end(), std::greater<>());
    return rows;
  }

private:
  std::unordered_map<std::string, Article> articles_;
  std::list<Watcher> watchers_;
  std::mutex lock_;
};

class Order {
public:
  virtual ~Order() = default;
  virtual void carryOut(Stock &stock) const = 0;
};

template <int Sign> class Movement final : public Order {
public:
  Movement(std::string article, double amount) : article_(std::move(article)), amount_(amount) {}
  void carryOut(Stock &stock) const override { stock.change(article_, Sign * amount_); }

private:
  std::string article_;
  double amount_;
};

std::deque<std::unique_ptr<Order>> readOrders(std::istream &in) {
  std::deque<std::unique_ptr<Order>> orders;
  std::string verb, article;
  for (double amount = 0; in >> verb >> std::quoted(article) >> amount;) {
    if (verb == "buy")
      orders.push_back(std::make_unique<Movement<1>>(article, amount));
    else
      orders.push_back(std::make_unique<Movement<-1>>(article, amount));
  }
  return orders;
}

} // namespace warehouse

int main() {
  using namespace warehouse;
  const auto stock = std::make_shared<Stock>();
  (*stock)["oil"] = {Unit::Litre, 4, 2.5, {{"cold", true}, {"shelf", 12L}}};
  std::set<std::string> low;
  stock->watch([&low](const std::string &name, double amount) {
    if (std::fabs(amount) < 2)
      low.insert(name);
  });
  std::istringstream text("buy oil 3 sell oil 6 sell oil 9");
  std::atomic<int> refused{0};
  std::thread clerk([&, orders = readOrders(text)] {
    for (const auto &order : orders) {
      try {
        order->carryOut(*stock);
      } catch (const Shortage &shortage) {
        std::cout << shortage.what() << '\n';
        ++refused;
      }
    }
  });
  clerk.join();
  const auto rows = stock->byWorth();
  const double worth = std::accumulate(rows.begin(), rows.end(), 0.0, [](double sum, auto &row) {
    return sum + std::get<double>(row);
  });
  std::cout << describe(worth, low, (*stock)["oil"].properties, ", refused ", refused.load())
            << std::endl;
}
