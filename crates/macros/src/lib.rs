//! The attributes that make a struct's fields a job's options.
//!
//! Internal to minolab: depend on the `minolab` crate instead. Its module `options` explains them.

mod field;

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::{ItemStruct, parse_macro_input, parse_quote};

use crate::field::Field;

/// Implements `Options`. `#[options(then = path)]` names a method that is called once all are read.
#[proc_macro_attribute]
pub fn options(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(arguments, item, false)
}

/// As [`macro@options`], for a request or a part of one, which is JSON too. It also gets
/// `Default`, or else `with`, a constructor that takes the fields that have no default.
#[proc_macro_attribute]
pub fn request(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(arguments, item, true)
}

fn expand(arguments: TokenStream, item: TokenStream, is_json: bool) -> TokenStream {
    let mut then: Option<syn::Path> = None;
    let parser = syn::meta::parser(|meta| match meta.path.is_ident("then") {
        true => meta.value()?.parse().map(|path| then = Some(path)),
        false => Err(meta.error("expected `then`")),
    });
    parse_macro_input!(arguments with parser);
    let mut item = parse_macro_input!(item as ItemStruct);
    let fields = item.fields.iter_mut().map(|field| Field::take(field, is_json));
    let fields = match fields.collect::<syn::Result<Vec<_>>>() {
        Ok(fields) => fields,
        Err(error) => return error.into_compile_error().into(),
    };
    let json = is_json.then(|| as_json(&mut item, &fields));
    let options = impl_options(&item.ident, &fields, then.as_slice());
    quote!(#item #options #json).into()
}

fn impl_options(name: &syn::Ident, fields: &[Field], then: &[syn::Path]) -> Tokens {
    let idents = fields.iter().map(|field| &field.ident);
    let declarations = fields.iter().map(Field::declaration);
    let (readings, checks) = (fields.iter().map(Field::reading), fields.iter().map(Field::check));
    quote! {
        #[doc(hidden)]
        impl crate::options::Options for #name {
            fn params() -> crate::options::Params {
                let mut params = crate::options::Params::default();
                #(#declarations)*
                params
            }

            fn read(args: &crate::options::Args) -> Result<Self, crate::Error> {
                #[allow(unused_mut)]
                let mut options = Self { #(#idents: #readings,)* };
                #(#then(&mut options, args)?;)*
                crate::options::Options::check_ranges(&options).map(|()| options)
            }

            fn check_ranges(&self) -> Result<(), crate::Error> {
                #(#checks)*
                Ok(())
            }
        }
    }
}

fn as_json(item: &mut ItemStruct, fields: &[Field]) -> Tokens {
    let name = item.ident.clone();
    item.attrs.extend([
        parse_quote!(#[derive(Clone, Debug)]),
        parse_quote!(#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]),
        parse_quote!(#[serde(deny_unknown_fields)]),
        parse_quote!(#[non_exhaustive]),
    ]);
    for (written, field) in item.fields.iter_mut().zip(fields) {
        written.attrs.extend(field.json_attributes(&name));
    }
    let defaults = fields.iter().filter_map(|field| {
        let (function, ty, value) = (field.default_function(), &field.ty, field.default.as_ref()?);
        Some(quote!(fn #function() -> #ty { #value }))
    });
    let values = fields.iter().map(|field| match (&field.ident, field.default_function()) {
        (ident, function) if field.default.is_some() => quote!(#ident: Self::#function()),
        (ident, _) => quote!(#ident),
    });
    let required = fields.iter().filter(|field| field.default.is_none());
    let required = Vec::from_iter(required.map(|Field { ident, ty, .. }| quote!(#ident: #ty)));
    let constructor = match required.is_empty() {
        true => quote!(impl Default for #name { fn default() -> Self { Self { #(#values,)* } } }),
        false => quote! {
            #[allow(dead_code)]
            impl #name { fn with(#(#required),*) -> Self { Self { #(#values,)* } } }
        },
    };
    quote!(impl #name { #(#defaults)* } #constructor)
}
