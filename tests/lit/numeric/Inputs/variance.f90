! The one-pass formula for a variance cancels when the mean is large.
program variance
  implicit none
  real :: samples(100), total, squares, spread, steps(3)
  integer :: i
  samples = [(1000.0 + 0.01 * i, i = 1, 100)]
  total = sum(samples)
  squares = sum(samples * samples)
  spread = squares - total * total / 100
  print *, spread / 99
  steps = sqrt(samples(2:4)) - sqrt(samples(1:3))
  print *, steps
end program
