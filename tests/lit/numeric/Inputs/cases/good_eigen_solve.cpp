// A diagonally dominant system, with condition number below 2, solved by QR.
#include <Eigen/Dense>
#include <cstdio>
volatile double in_one = 1;
int main() {
  const int n = 12;
  Eigen::MatrixXd a(n, n);
  Eigen::VectorXd b(n);
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      a(i, j) = in_one / (1 + i + 2 * j) + (i == j ? 10 : 0);
    b(i) = in_one * (i + 5);
  }
  Eigen::VectorXd x = a.householderQr().solve(b);
  std::printf("%.17g\n", x.sum());
}
