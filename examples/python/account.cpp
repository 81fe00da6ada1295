// The C++ library that second_base.py uses. It has no C interface.
#include <cstdio>

namespace bank {

struct Named {
  virtual ~Named();
  virtual const char *name() const;
  int id = 0;
};

struct Ledger {
  virtual double deposit(double amount) = 0;
  double balance = 0;
};

struct Account : Named, Ledger {
  Account(int number, double opening);
  ~Account() override;
  double deposit(double amount) override;
};

Named::~Named() = default;
const char *Named::name() const {
  return "unnamed";
}

Account::Account(int number, double opening) {
  id = number;
  balance = opening;
}

Account::~Account() {
  std::printf("closed account %d\n", id);
  std::fflush(stdout);
}

double Account::deposit(double amount) {
  return balance += amount;
}

} // namespace bank
