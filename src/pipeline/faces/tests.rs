//! Tests of the steps that the public interface hides.
