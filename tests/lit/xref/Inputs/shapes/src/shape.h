// Shapes. Text such as </script><script>document.title = "broken"</script> stays text.
#ifndef SHAPE_H
#define SHAPE_H

#define SQUARE(x) ((x) * (x))
#define PI_TIMES(x) (pi * (x))
#define NEVER_EXPANDED 1

namespace geo {

constexpr double pi = 3.14159;

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
  int id = 0;
};

struct Circle : Shape {
  explicit Circle(double r) : radius(r) {}
  double area() const override;
  double radius;
};

struct Ring final : Circle {
  Ring() : Circle(2) {}
  double area() const override { return Circle::area() - 1; }
};

double weight(const Shape *s, double scale);
double weight(int grams);
int platform();

} // namespace geo
#endif
