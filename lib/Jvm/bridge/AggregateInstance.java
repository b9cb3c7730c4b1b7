package hivec.bridge;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * A UDAF or a GenericUDAFResolver. After the arguments, it is opened with four flags: DISTINCT, *,
 * OVER, and whether it runs in the mode COMPLETE. It gives the type of its partial result too.
 */
final class AggregateInstance extends Instance {
  private final Arguments arguments;
  private final boolean isDistinct;
  private final boolean isStar;
  private final boolean isWindowed;
  private final boolean isComplete;
  private final boolean getsRows;
  private final int task;
  /** The one that sees rows, and the one that gives results. In COMPLETE they are the same. */
  private final GenericUDAFEvaluator first;
  private final GenericUDAFEvaluator last;
  private final Partials partials;
  /** Of a list with the result of each row, or null. */
  private final ListObjectInspector pivot;
  private final ValueWriter writer;
  private AggregationBuffer[] buffers = {};

  AggregateInstance(UserClass userClass, Input in, Output out) throws Exception {
    super(userClass);
    arguments = new Arguments(in);
    isDistinct = in.flag();
    isStar = in.flag();
    isWindowed = in.flag();
    isComplete = in.flag();
    getsRows = in.flag();
    task = in.count();
    first = newEvaluator();
    ObjectInspector partial =
        first.init(isComplete ? Mode.COMPLETE : Mode.PARTIAL1, arguments.inspectors.clone());
    Types.requireInspector(partial);
    partials = isComplete ? null : new Partials(partial);
    last = isComplete ? first : newFinalEvaluator();
    ObjectInspector result =
        isComplete ? partial : last.init(Mode.FINAL, new ObjectInspector[] {partials.inspector()});
    pivot =
        isWindowed && FunctionClass.pivots(userClass.type) ? (ListObjectInspector) result : null;
    result = pivot == null ? result : pivot.getListElementObjectInspector();
    Types.write(result, out);
    Types.write(partial, out);
    writer = ValueWriter.of(result);
  }

  private GenericUDAFEvaluator newEvaluator() throws Exception {
    Object made = userClass.newInstance();
    if (made instanceof UDAF) {
      SessionView.loadFunctionRegistry();
    }
    GenericUDAFResolver resolver =
        made instanceof UDAF ? new GenericUDAFBridge((UDAF) made) : (GenericUDAFResolver) made;
    GenericUDAFEvaluator evaluator = resolver instanceof GenericUDAFResolver2
        ? ((GenericUDAFResolver2) resolver)
              .getEvaluator(new SimpleGenericUDAFParameterInfo(
                  arguments.inspectors.clone(), isWindowed, isDistinct, isStar))
        : resolver.getEvaluator(arguments.types());
    if (evaluator == null) {
      throw new Failure.Refusal(
          Failure.Kind.ARGUMENT, "has no evaluator for " + Arrays.toString(arguments.types()));
    }
    GenericUDAFEvaluator used =
        keepsPlannedState(evaluator) ? evaluator : UserClass.construct(evaluator.getClass());
    if (getsRows) {
      userClass.session.configure(used, GenericUDAFEvaluator.class, task, used::configure);
    }
    return used;
  }

  /**
   * Hive plans with the resolver's evaluator. A task of a GROUP BY gets a new one of the same
   * class, unless it is Serializable.
   */
  private boolean keepsPlannedState(GenericUDAFEvaluator evaluator) {
    return !getsRows || isWindowed || evaluator instanceof Serializable;
  }

  /** Hive plans both sides with one evaluator, so it has what PARTIAL1 left in its fields. */
  private GenericUDAFEvaluator newFinalEvaluator() throws Exception {
    GenericUDAFEvaluator evaluator = newEvaluator();
    if (keepsPlannedState(evaluator)) {
      evaluator.init(Mode.PARTIAL1, arguments.inspectors.clone());
    }
    return evaluator;
  }

  @Override
  void serve(Verb verb, Input in, Output out) throws Exception {
    if (verb == Verb.ITERATE) {
      iterate(in);
    } else if (verb == Verb.TAKE_PARTIALS) {
      takePartials(out);
    } else if (verb == Verb.FINISH) {
      finish(in, out);
    } else if (verb == Verb.FRAMES) {
      frames(in, out);
    } else if (getsRows) {
      first.close();
      if (last != first) {
        last.close();
      }
    }
  }

  /** Takes the number of groups, and rows that each start with their group. */
  private void iterate(Input in) throws HiveException {
    int groups = in.count();
    if (buffers.length < groups) {
      buffers = Arrays.copyOf(buffers, Math.max(groups, 2 * buffers.length));
    }
    for (int left = in.count(); left > 0; left--) {
      int group = in.count();
      if (buffers[group] == null) {
        buffers[group] = first.getNewAggregationBuffer();
      }
      first.aggregate(buffers[group], arguments.read(in));
    }
    in.endRows();
  }

  /** Gives a true flag, a group and its partial result for each buffer, and forgets the buffers. */
  private void takePartials(Output out) throws HiveException, SerDeException {
    for (int group = 0; group < buffers.length; group++) {
      if (buffers[group] != null) {
        partials.write(first.evaluate(buffers[group]), out.flag(true).count(group));
      }
    }
    out.flag(false);
    buffers = new AggregationBuffer[0];
  }

  /** Takes a true flag and the records of each group, which are rows or partial results. */
  private void finish(Input in, Output out) throws HiveException, SerDeException {
    while (in.flag()) {
      AggregationBuffer buffer = last.getNewAggregationBuffer();
      int records = in.count();
      if (records == 0) {
        addNullRow(buffer);
      }
      for (int i = 0; i < records; i++) {
        last.aggregate(buffer, isComplete ? arguments.read(in) : new Object[] {partials.read(in)});
      }
      in.endRows();
      writer.write(last.evaluate(buffer), out);
    }
  }

  /** Over no rows at all, Hive hands an aggregate one row of NULLs. */
  private void addNullRow(AggregationBuffer buffer) throws HiveException, SerDeException {
    int count = arguments.inspectors.length;
    AggregationBuffer own = isComplete ? buffer : first.getNewAggregationBuffer();
    first.aggregate(own, count == 0 ? null : new Object[count]);
    if (!isComplete) {
      last.aggregate(buffer, new Object[] {partials.carry(first.evaluate(own))});
    }
  }

  /**
   * Takes rows, and the first and the end row of each one's frame. As in Hive, each frame gets a
   * new buffer, since terminate() may spoil one.
   */
  private void frames(Input in, Output out) throws HiveException {
    int[] starts = new int[in.count()];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = in.position();
      arguments.read(in);
    }
    long[] frames = new long[starts.length];
    Arrays.setAll(frames, row -> in.integer());
    Object result = null;
    for (int row = 0; row < starts.length; row++) {
      int begin = (int) frames[row];
      if (row == 0 || frames[row] != frames[row - 1]) {
        result = aggregateFrame(in, starts, begin, (int) (frames[row] >> 32));
      }
      writer.write(pivot == null ? result : pivot.getListElement(result, row - begin), out);
    }
  }

  private Object aggregateFrame(Input in, int[] starts, int begin, int end) throws HiveException {
    AggregationBuffer buffer = last.getNewAggregationBuffer();
    for (int row = begin; row < end; row++) {
      in.seek(starts[row]);
      last.aggregate(buffer, arguments.read(in));
    }
    in.endRows();
    return last.evaluate(buffer);
  }

  @Override
  void explain(Failure failure, Input in) {
    arguments.explain(failure, in);
  }
}
