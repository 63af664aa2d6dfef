class Shelf<int kg> { assert !le(kg, 20), kg # " kg is too much"; }
multiclass Rack<int kg> {
  assert !ne(kg, 13), "unlucky";
  def _low : Shelf<!mul(kg, 2)>;
}
defm Light : Rack<5>;
defm Odd : Rack<13>;
