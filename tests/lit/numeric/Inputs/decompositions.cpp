// Solves with LU, QR and SVD: a well-conditioned matrix, or with an argument Hilbert's.
#include <Eigen/Dense>
#include <cstdio>

int main(int count, char **) {
  const int size = 12;
  Eigen::MatrixXd matrix(size, size);
  const Eigen::VectorXd right = Eigen::VectorXd::LinSpaced(size, 5, 16);
  // The first is symmetric, so that rounding breaks ties.
  for (int skew = 1; skew <= 2; ++skew) {
    for (int row = 0; row < size; ++row)
      for (int column = 0; column < size; ++column)
        matrix(row, column) = 1.0 / (1 + row + skew * column) + (row == column && count == 1) * 10;
    const Eigen::VectorXd solution = matrix.partialPivLu().solve(right);
    for (const double element : solution)
      std::printf("%.17g\n", element);
    if (count > 1)
      return 0;
    std::printf("%.17g\n", matrix.householderQr().solve(right).sum());
    const auto svd = matrix.jacobiSvd(Eigen::ComputeThinU | Eigen::ComputeThinV);
    std::printf("%.17g %.17g\n", svd.singularValues()(0), svd.solve(right).sum());
  }
}
