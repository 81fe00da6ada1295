// Linear algebra through Eigen's kernels for AVX2 or NEON. Results are printed to the last bit.
#include <Eigen/Dense>

#include <cstdio>
#include <random>

#if !defined(EIGEN_VECTORIZE_NEON) &&                                                              \
    !(defined(EIGEN_VECTORIZE_AVX2) && defined(EIGEN_VECTORIZE_FMA))
#error "compile with -mavx2 -mfma, or for AArch64"
#endif

namespace {

std::minstd_rand generator;

template <class Matrix> Matrix sample(int rows, int columns) {
  Matrix matrix(rows, columns);
  for (auto &element : matrix.reshaped())
    element = static_cast<typename Matrix::RealScalar>(int(generator() % 2001) - 1000) / 64;
  return matrix;
}

void print(const char *name, double value) {
  std::printf("%s %a\n", name, value);
}

void solveSystems() {
  auto a = sample<Eigen::MatrixXd>(67, 67);
  auto b = sample<Eigen::VectorXd>(67, 1);
  Eigen::MatrixXd positive = a * a.transpose();
  print("product", positive.sum());
  print("lu", a.partialPivLu().solve(b).norm());
  print("cholesky", positive.llt().solve(b).norm());
}

void mapElements() {
  auto x = sample<Eigen::ArrayXf>(1003, 1);
  print("exp", (x / 8).exp().sum());
  print("log", (x.abs() + 1).log().sum());
  print("sin", x.sin().sum());
  print("tanh", x.tanh().sum());
  print("sqrt", x.abs().sqrt().maxCoeff());
  print("round", (x.floor() + x.ceil() + x.round()).sum());
  print("select", (x > 0).select(x, -2 * x).sum());
  Eigen::ArrayXi whole = x.cast<int>();
  print("integers", (whole * whole - whole.reverse()).abs().sum());
}

void useSmallAndComplexTypes() {
  print("inverse", sample<Eigen::Matrix4f>(4, 4).inverse().trace());
  Eigen::Quaterniond turn(sample<Eigen::Vector4d>(4, 1).normalized());
  print("rotation", (turn * turn * Eigen::Vector3d(1, 2, 3)).sum());
  Eigen::VectorXcf z = sample<Eigen::VectorXcf>(37, 1) * std::complex<float>(0.5F, -2);
  print("complex", z.dot(z.cwiseProduct(z)).imag());
}

} // namespace

int main() {
  solveSystems();
  mapElements();
  useSmallAndComplexTypes();
}
