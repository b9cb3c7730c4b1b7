package com.example;

import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;

/** The older kind of aggregate, with an evaluator for each type. */
public class Mean extends UDAF {
  public static class State {
    long count;
    double sum;
  }

  public static class OfNumbers implements UDAFEvaluator {
    private State state = new State();

    @Override
    public void init() {
      state = new State();
    }

    public boolean iterate(Double value) {
      if (value != null) {
        state.count++;
        state.sum += value;
      }
      return true;
    }

    public State terminatePartial() {
      return state.count == 0 ? null : state;
    }

    public boolean merge(State other) {
      if (other != null) {
        state.count += other.count;
        state.sum += other.sum;
      }
      return true;
    }

    public Double terminate() {
      return state.count == 0 ? null : state.sum / state.count;
    }
  }
}
