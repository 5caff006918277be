//! One field, and what its `#[option(…)]` says.

use proc_macro2::TokenStream as Tokens;
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Expr, ExprRange, Ident, Lit, LitStr, Path, Type, parse_quote};

pub struct Field {
    pub ident: Ident,
    pub ty: Type,
    pub default: Option<Expr>,
    /// The option's name.
    name: String,
    help: String,
    /// A private field of a request is no part of its JSON.
    is_private: bool,
    is_output: bool,
    role: Role,
    range: Option<ExprRange>,
    /// The keys that are methods of `Param`, or of `Params` for a group.
    calls: Vec<Tokens>,
}

enum Role {
    /// An option of its own, with its reader unless it is plain data.
    Single(Option<Expr>),
    /// The options of its type.
    Group,
    /// The options of another type, and the method that makes the field from them.
    Made(Path),
    Skipped,
}

impl Field {
    /// Reads a field's attributes, and takes its `option`s off it.
    pub fn take(written: &mut syn::Field, is_json: bool) -> syn::Result<Field> {
        let unnamed = || syn::Error::new_spanned(&written, "an option needs a name");
        let ident = written.ident.clone().ok_or_else(unnamed)?;
        let mut field = Field {
            name: ident.to_string(),
            ident,
            ty: written.ty.clone(),
            default: None,
            help: doc_comment(&written.attrs),
            is_private: is_json && matches!(written.vis, syn::Visibility::Inherited),
            is_output: false,
            role: Role::Single(None),
            range: None,
            calls: Vec::new(),
        };
        if field.is("Option") || field.is("bool") {
            field.default = Some(parse_quote!(Default::default()));
        }
        for option in written.attrs.extract_if(.., |attribute| attribute.path().is_ident("option"))
        {
            option.parse_nested_meta(|meta| field.set(&meta))?;
        }
        // The command makes an output's file, by the option's name.
        if field.is_output {
            written.attrs.push(parse_quote!(#[allow(dead_code)]));
        }
        Ok(field)
    }

    fn set(&mut self, meta: &syn::meta::ParseNestedMeta) -> syn::Result<()> {
        let (key, has_value) = (meta.path.require_ident()?, meta.input.peek(syn::Token![=]));
        match key.to_string().as_str() {
            "default" if has_value => self.default = Some(meta.value()?.parse()?),
            "default" => self.default = Some(parse_quote!(Default::default())),
            "flatten" if has_value => self.role = Role::Made(meta.value()?.parse()?),
            "flatten" => self.role = Role::Group,
            "name" => self.name = meta.value()?.parse::<LitStr>()?.value(),
            "range" => self.range = Some(meta.value()?.parse()?),
            "read" => self.role = Role::Single(Some(meta.value()?.parse()?)),
            "skip" => self.role = Role::Skipped,
            _ => {
                self.is_output |= key == "output";
                let value: Option<Expr> = has_value.then(|| meta.value()?.parse()).transpose()?;
                self.calls.push(quote!(.#key(#value)));
            }
        }
        Ok(())
    }

    /// Whether the type is written as `name` or `name<…>`.
    fn is(&self, name: &str) -> bool {
        matches!(&self.ty, Type::Path(ty) if ty.path.segments[0].ident == name)
    }

    fn reader(&self, own: Option<&Expr>) -> Tokens {
        let inner = match &self.ty {
            Type::Path(ty) if self.is("Option") => ty.path.segments[0].arguments.to_token_stream(),
            ty => quote!(<#ty>),
        };
        own.map_or(quote!(crate::options::Reader::#inner::PLAIN), ToTokens::to_token_stream)
    }

    pub fn declaration(&self) -> Tokens {
        let Field { ident, ty, name, help, calls, .. } = self;
        let default = self.default.as_ref().filter(|_| !self.is("Option"));
        let default = default.map(|value| quote!({ let value: #ty = #value; value }));
        let (key, default) = (ident.to_string(), default.into_iter());
        match &self.role {
            Role::Single(own) => {
                let reader = self.reader(own.as_ref());
                let range = self
                    .range
                    .iter()
                    .map(|ExprRange { start, end, .. }| quote!(.range(#start as u64, #end as u64)));
                let optional = self.is("Option").then(|| quote!(.optional()));
                let private = self.is_private.then(|| quote!(.command_only()));
                quote! {
                    params.push(#reader.param(#name, #key, #help)
                        #(.usual(#default))* #optional #private #(#range)* #(#calls)*);
                }
            }
            Role::Group => {
                let group = quote!(<#ty as crate::options::Options>::params());
                quote!(params.append(#group #(.usual(#default))* #(#calls)*);)
            }
            Role::Made(method) => {
                let group = owner(method);
                quote!(params.append(<#group as crate::options::Options>::params() #(#calls)*);)
            }
            Role::Skipped => Tokens::new(),
        }
    }

    pub fn reading(&self) -> Tokens {
        let Field { ty, name, default, .. } = self;
        match &self.role {
            Role::Single(own) => {
                let reader = self.reader(own.as_ref());
                match default {
                    _ if self.is("Option") => quote!(args.value(#name, &#reader)?),
                    Some(default) => {
                        quote!(args.value(#name, &#reader)?.unwrap_or_else(|| #default))
                    }
                    None => quote!(args.required(#name, &#reader)?),
                }
            }
            Role::Group => quote!(<#ty as crate::options::Options>::read(args)?),
            Role::Made(method) => {
                let group = owner(method);
                quote!(#method(<#group as crate::options::Options>::read(args)?, args)?)
            }
            Role::Skipped => default.to_token_stream(),
        }
    }

    pub fn check(&self) -> Tokens {
        let Field { ident, name, .. } = self;
        match (&self.role, &self.range) {
            (Role::Group, _) => quote!(crate::options::Options::check_ranges(&self.#ident)?;),
            (_, Some(range)) if self.is("Option") => quote! {
                if let Some(value) = self.#ident { minolab_input::check_range(#name, value, #range)?; }
            },
            (_, Some(range)) => quote!(minolab_input::check_range(#name, self.#ident, #range)?;),
            (_, None) => Tokens::new(),
        }
    }

    pub fn default_function(&self) -> Ident {
        format_ident!("default_{}", self.ident)
    }

    /// What serde and the schema must know of this field of `owner`.
    pub fn json_attributes(&self, owner: &Ident) -> impl Iterator<Item = Attribute> {
        let function = format!("{owner}::{}", self.default_function());
        let default = self.default.as_ref().map(|_| parse_quote!(#[serde(default = #function)]));
        let range = self.range.as_ref().map(|ExprRange { start, end, .. }| {
            parse_quote!(#[schemars(range(min = #start, max = #end))])
        });
        [default, self.is_private.then(|| parse_quote!(#[serde(skip)])).or(range)]
            .into_iter()
            .flatten()
    }
}

/// The `A` of `A::method`.
fn owner(method: &Path) -> Tokens {
    let segments = method.segments.iter().take(method.segments.len() - 1);
    quote!(#(#segments)::*)
}

/// A doc comment on one line.
fn doc_comment(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    };
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    Vec::from_iter(lines.filter_map(line)).join(" ")
}
