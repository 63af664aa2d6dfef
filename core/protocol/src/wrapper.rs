//! The TypeScript type of a wrapper around an answer.

/// Gives a wrapper, which only steers how its content is serialised, the content's type.
macro_rules! described_as_its_parameter {
    ($wrapper:ident) => {
        impl<T: ts_rs::TS> ts_rs::TS for $wrapper<T> {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &ts_rs::Config) -> String {
                T::name(config)
            }

            fn inline(config: &ts_rs::Config) -> String {
                T::inline(config)
            }

            fn visit_generics(visitor: &mut impl ts_rs::TypeVisitor)
            where
                Self: 'static,
            {
                visitor.visit::<T>();
            }
        }
    };
}
pub(crate) use described_as_its_parameter;
