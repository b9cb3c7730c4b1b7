package com.example.helper;

/** A dependency, which is packed apart. */
public final class Helper {
  private Helper() {}

  public static String wrap(String text) {
    return "[" + text + "]";
  }
}
