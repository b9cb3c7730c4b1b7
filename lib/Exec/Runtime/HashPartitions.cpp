#include "Exec/Runtime/HashPartitions.h"

#include "Exec/Runtime/Keys.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

/// A counting sort: one pass sizes the parts, and a second deals out their places.
Selection HashDivision::place(ArrayRef<uint64_t> Hashes, unsigned Level) {
  auto PartOf = [Shift = 58 - 6 * Level](uint64_t Hash) { return (Hash >> Shift) % Parts; };
  std::array<uint32_t, Parts> Next{};
  for (uint64_t Hash : Hashes)
    ++Next[PartOf(Hash)];
  for (unsigned Part = 0; Part < Parts; ++Part)
    Starts[Part + 1] = Starts[Part] + std::exchange(Next[Part], Starts[Part]);
  Selection Places(Hashes.size());
  for (size_t Row = 0; Row < Hashes.size(); ++Row)
    Places[Row] = Next[PartOf(Hashes[Row])]++;
  return Places;
}

Batch HashDivision::arrange(const Batch &Rows, ArrayRef<uint64_t> Hashes, unsigned Level) {
  Selection Places = place(Hashes, Level), Order(Rows.Rows);
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row)
    Order[Places[Row]] = Row;
  Rows.materialize();
  Batch Arranged = Rows.select(share(std::move(Order)));
  Arranged.materialize();
  return Arranged;
}

DividedRows::DividedRows(const Run &TheRun, RowStore &Store, ArrayRef<unsigned> Keys)
    : Types(Store.types()), Chunks(std::make_shared<std::vector<Batch>>(Store.takeChunks())),
      Divisions(Chunks->size()) {
  TheRun.forEach(Divisions.size(), TheRun.Threads, [&](size_t I) {
    Batch &Chunk = (*Chunks)[I];
    // A copy puts the text of each part together too.
    BatchBuilder Arranged(Types);
    Arranged.append(Divisions[I].arrange(Chunk, hashRows(Chunk, Keys), 0));
    Chunk = Arranged.take();
  });
}

Batch DividedRows::part(unsigned Part) const {
  Batch Rows;
  for (const HashDivision &Division : Divisions)
    Rows.Rows += Division.size(Part);
  for (auto [Column, Ty] : llvm::enumerate(Types)) {
    VectorPtr Values = Vector::create(Ty);
    Values->reserve(Rows.Rows);
    Values->keepAlive(Chunks);
    for (auto [Chunk, Division] : llvm::zip(*Chunks, Divisions))
      Values->appendRangeShared(*Chunk[Column], Division.begin(Part), Division.size(Part));
    Rows.Columns.emplace_back(std::move(Values));
  }
  return Rows;
}

SpillPartitions::SpillPartitions(Run &TheRun, const TypeList &Types, unsigned Level,
                                 size_t RowOverhead)
    : Level(Level), Pending(TheRun) {
  while (Parts.size() < Count)
    Parts.emplace_back(std::make_unique<RowStore>(TheRun, Types, RowOverhead))->spill();
}

/// A batch gives each part only a few rows, so each thread gathers them until they are worth a
/// write.
void SpillPartitions::add(unsigned Thread, const Batch &Rows, ArrayRef<uint64_t> Hashes) {
  constexpr size_t ChunkBytes = 96 << 10;
  HashDivision Division;
  Batch Arranged = Division.arrange(Rows, Hashes, Level);
  auto &Builders = Pending.get(Thread, Count, BatchBuilder(Parts[0]->types()));
  for (unsigned I = 0; I < Count; ++I) {
    if (Division.size(I) == 0)
      continue;
    Builders[I].append(Arranged, Division.begin(I), Division.size(I));
    if (Builders[I].bytes() >= ChunkBytes)
      Parts[I]->add(Builders[I].take());
  }
}

void SpillPartitions::seal() {
  for (const auto &Builders : Pending.take())
    for (unsigned I = 0; I < Count; ++I)
      if ((*Builders)[I].rows() != 0)
        Parts[I]->add((*Builders)[I].take());
}

} // namespace hivec::exec
